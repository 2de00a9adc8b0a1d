"""Opposed tests: rolled at once, or asked of each side that rolls and settled by the last answer."""

from dataclasses import dataclass, replace

from campaigns.log.action import GM, GM_IN_FULL, Action, Audience
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import outcomes, spending
from characters.models import Call, Character
from characters.queries.audiences import openly, privately
from characters.queries.opposed import NOBODY_KNOWN, Contestant, Opposition, Rival, heading
from characters.queries.purposes import Purpose
from rulebook.clash import Side
from rulebook.dice import Throw, percent
from rulebook.opposed import OPPONENT, TRIER
from rulebook.skill_tests import Roll
from rulebook.working import Sum


@dataclass(frozen=True)
class Result:
    """One side's roll. It has no verdict while the other side is still to roll."""

    side: Side
    roll: Roll
    against: int | None = None
    won: bool | None = None
    dv: Sum | None = None
    """Where only this side rolls."""


def make_test(
    action: Action,
    opposition: Opposition,
    purpose: Purpose,
    typed: int | None = None,
    rival_typed: int | None = None,
    secret: bool = False,
) -> bool:
    """Returns whether the one who tries succeeds.

    `typed` are the real dice of the first who rolls, and `rival_typed` those of the second.
    """
    results = _settle(action, opposition, typed, rival_typed)
    for result in reversed(results):  # The TV shows the last roll, which should be that of the one who tries.
        _tell_result(action, opposition, result, purpose, secret)
    for result in results:
        _reward(action, opposition, result, purpose, secret)
    return _conclude(action, opposition, results[0], purpose, secret)


def call_for(action: Action, opposition: Opposition, purpose: Purpose) -> None:
    """Each side that rolls gets a call of its own."""
    rule = opposition.rule
    for side in rule.rollers:
        roller, other = opposition.on(side), opposition.on(side.other)
        roller.character.require_may_act(action, consequence="cannot be asked. Roll for them")
        Call.objects.create(
            campaign=action.campaign,
            character=roller.character,
            skill=roller.skill,
            major=rule.major,
            minor=rule.minor,
            set_dv=rule.set_dv,
            rank=other.ability.rank,
            rival=other.character,
            rival_skill=other.skill,
            rival_aptitude=other.ability.aptitude,
            rival_is_unseen=other.is_unseen,
            rival_tries=side is OPPONENT,
            pair=action.event.number if rule.both_roll else None,
            **purpose.as_columns(),
        )
        _tell_of_call(action, opposition, side, purpose)


def answer(action: Action, call: Call, character: Character, typed: int | None) -> None:
    assert call.rival
    assert call.rival_skill
    own = Contestant(character, call.skill, action.house)
    other = Contestant(call.rival, call.rival_skill, action.house)
    trier, opponent = (other, own) if call.rival_tries else (own, other)
    opposition = Opposition(trier, opponent, call.opposed_test(character, call.rival, action.house))
    purpose = Purpose.of_call(call)
    if rivals_call := call.rivals_call():
        _roll_first(action, opposition, call.side, typed, rivals_call)
    elif call.rival_dice is None:
        make_test(action, opposition, purpose, typed)
    else:
        earlier = Throw(opposition.rule.ability(call.side.other).rank.pool, call.rival_dice, tuple(call.rival_faces))
        _roll_second(action, opposition, call.side, typed, earlier, purpose)


def _roll_first(action: Action, opposition: Opposition, side: Side, typed: int | None, rivals_call: Call) -> None:
    """The other side's call keeps the throw, and the rank that made it, since its tally may raise that rank."""
    ability = opposition.rule.ability(side)
    result = Result(side, ability.roll(action.house, action.die, typed))
    rivals_call.rank = ability.rank
    rivals_call.rival_aptitude = ability.aptitude
    rivals_call.rival_dice = result.roll.throw.total
    rivals_call.rival_faces = list(result.roll.throw.faces)
    rivals_call.save()
    purpose = Purpose.of_call(rivals_call)
    _tell_result(action, opposition, result, purpose)
    _reward(action, opposition, result, purpose)


def _roll_second(
    action: Action, opposition: Opposition, side: Side, typed: int | None, earlier: Throw, purpose: Purpose
) -> None:
    throw = opposition.rule.ability(side).rank.pool.throw(action.die, typed)
    if side is TRIER:
        second, first = _settle(action, opposition, throw, earlier)
    else:
        first, second = _settle(action, opposition, earlier, throw)
    first = replace(first, roll=replace(first.roll, critical=False))  # It was told and rewarded when it was rolled.
    _tell_result(action, opposition, first, purpose)
    _tell_result(action, opposition, second, purpose)
    _reward(action, opposition, second, purpose)
    _conclude(action, opposition, second, purpose)


def _settle(
    action: Action, opposition: Opposition, typed: int | Throw | None, rival_typed: int | Throw | None
) -> list[Result]:
    """In the order of those who roll."""
    rule = opposition.rule
    rivals_side = rule.rollers[0].other
    if rule.bearer(rivals_side).conditions and opposition.on(rivals_side).is_unseen:
        rule = rule.with_secret_conditions(rivals_side)
    contest = rule.contest
    outcome = contest.settle(action.house, action.die, typed, rival_typed)
    side = contest.roller.side
    won = outcome.winner is side
    if not outcome.rival_roll:
        return [Result(side, outcome.roll, outcome.against, won, contest.target)]
    return [
        Result(side, outcome.roll, outcome.against, won),
        Result(side.other, outcome.rival_roll, outcome.roll.total, not won),
    ]


def _reward(action: Action, opposition: Opposition, result: Result, purpose: Purpose, secret: bool = False) -> None:
    if not result.roll.critical:
        return
    roller = opposition.on(result.side)
    if secret:
        verdict = _verdict(_without_number(result))
        revealed = f"{roller.character} tests {roller.skill} against {NOBODY_KNOWN}: {verdict}."
        outcomes.hold_secret_tally(action, roller.character, roller.skill, revealed, purpose)
    else:
        outcomes.reward_critical(action, roller.character, roller.skill, purpose)


def _conclude(action: Action, opposition: Opposition, result: Result, purpose: Purpose, secret: bool = False) -> bool:
    """Once it is settled. Returns whether the one who tries has won."""
    parts = [spending.Part(person.character, person.skill) for person in (opposition.trier, opposition.opponent)]
    is_untold = secret or all(roller.character.hidden for roller in opposition.rollers)
    spending.after_roll(action, parts, secret=is_untold)
    trier_won = bool(result.won) if result.side is TRIER else not result.won
    outcomes.move_track(action, purpose, [trier_won])
    return trier_won


# ---- Telling it. Where the other person is unseen, the GM and the players each get a line of their own.


def _tell_of_call(action: Action, opposition: Opposition, side: Side, purpose: Purpose) -> None:
    roller, other = opposition.on(side), opposition.on(side.other)
    rule = opposition.rule

    def asking(rival: Rival) -> str:
        if side is TRIER:
            return f"The GM asks {roller.character} to test {roller.skill} against {rival}{purpose.clause}"
        return f"{rival.attempt(purpose)}. The GM asks {roller.character} to oppose with {roller.skill}"

    audience = privately(roller.character)
    about = [roller.character]
    working = [] if rule.both_roll else [rule.contest.target]
    in_full = f"{asking(other.as_rival)} ({percent(rule.odds(side))})."
    if other.is_unseen and audience != GM:
        action.tell("roll", in_full, GM_IN_FULL, about=about, working=working)
        action.tell("roll", f"{asking(Rival.unknown(other.character))}.", replace(audience, gm=False), about=about)
    else:
        action.tell("roll", in_full, audience, about=about, working=working)


def _tell_result(
    action: Action, opposition: Opposition, result: Result, purpose: Purpose, secret: bool = False
) -> None:
    roller, other = opposition.on(result.side), opposition.on(result.side.other)

    def tell(rival: Rival, told: Result, audience: Audience) -> None:
        text = f"{_doing(roller, told.side, rival, purpose)}: {_verdict(told)}."
        if secret:
            text = f"In secret: {text}"
        about = [roller.character]
        if rival.is_known and not opposition.rule.both_roll:  # A phone shows the last roll that is about its player.
            about.append(other.character)
        working = [total for total in (told.roll.working, told.dv) if total]
        shown = _shown(opposition, rival, told, purpose)
        action.tell("roll", text, audience, about=about, working=working, roll=shown)

    audience = GM if secret else openly(roller.character)
    if other.is_unseen and audience != GM:
        tell(other.as_rival, result, GM_IN_FULL)
        tell(Rival.unknown(other.character), _without_number(result), replace(audience, gm=False))
    else:
        tell(other.as_rival, result, audience)


def _without_number(result: Result) -> Result:
    """The number to meet would give away the other person's rank."""
    return replace(result, against=None, dv=None)


def _doing(roller: Contestant, side: Side, rival: Rival, purpose: Purpose) -> str:
    if side is TRIER:
        return f"{roller.character} tests {roller.skill} against {rival}{purpose.clause}"
    return f"{rival.attempt(purpose)}. {roller.character} opposes with {roller.skill}"


def _verdict(result: Result) -> str:
    roll = result.roll
    if result.won is None:
        critical = ", a critical" if roll.critical else ""
        return f"{roll.total}{critical}, with the other roll still to come"
    numbers = str(roll.total)
    if result.against is not None:
        numbers += f" against {result.against}"
    if result.dv and result.dv.is_overridden:
        numbers += " (the GM's DV)"
    if not result.dv and roll.total == result.against:
        numbers += " (⚖ the opponent wins ties)"
    if result.side is TRIER:
        return f"{numbers}, {outcomes.in_words(roll, result.won)}"
    critical = ", on a critical" if roll.critical else ""
    return f"{numbers}, and {_wins_or_loses(result)}{critical}"


def _wins_or_loses(result: Result) -> str:
    """For whoever opposes. Beside what the other person tries, "success" would be read as theirs."""
    return "wins" if result.won else "loses"


def _shown(opposition: Opposition, rival: Rival, result: Result, purpose: Purpose) -> ShownRoll:
    roller = opposition.on(result.side)
    character, skill = roller.character, roller.skill
    bonus_name = skill.aptitude.title()
    if result.roll.total - result.roll.throw.total != getattr(character, skill.aptitude):
        bonus_name += " with modifiers"
    shown = ShownRoll.of_roll(str(character), f"{skill} against {rival.name}", result.roll, bonus_name, character.crest)
    shown = replace(shown, purpose=heading(result.side, rival, purpose))
    if result.won is None:
        return replace(shown, outcome=f"Waiting for {rival.name}")
    if result.side is TRIER:
        return shown.judged(result.against, result.won)
    shown = shown.judged(result.against, result.won, f"{character} {_wins_or_loses(result)}")
    trier_has_a_card = opposition.rule.both_roll and rival.is_known
    return replace(shown, trier=rival.name, triers_purpose="" if trier_has_a_card else purpose.heading)
