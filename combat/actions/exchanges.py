"""The blows of a bout between NPCs. For their conditions, each roll is a round."""

from dataclasses import replace

from campaigns.log.action import Action
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import health, spending, tallies
from combat.actions import bets, running_out
from combat.actions.blows import NO_DICE, Typed
from combat.models import Bout, Corner
from combat.queries.bout_state import BoutState
from rulebook import arena, conditions
from rulebook.clash import Side
from rulebook.melee import Contest, Outcome
from rulebook.working import Sum, Term


def fight(action: Action, bout_state: BoutState, most_blows: int, typed: Typed) -> Side | None:
    """Return the side that has lost, if one has. Real dice are for the first blow."""
    for _ in range(most_blows):
        victim = _blow(action, bout_state, typed)
        if victim and bout_state.is_beaten(victim):
            return Side(victim.side)
        typed = NO_DICE
    return None


def _blow(action: Action, bout_state: BoutState, typed: Typed) -> Corner | None:
    """Return whoever is hit."""
    contest = arena.contest(bout_state.sides)
    outcome = contest.settle(action.house, action.die, *typed)
    bout_state.bout.blows += 1
    struck = None
    if outcome.margin:
        struck = _land(action, bout_state, contest, outcome)
    else:
        text = f"{_score(outcome)}: a tie, and they go again."
        bets.announce(action, bout_state, lambda _: text, "exchange", working=_penalty(bout_state, contest))
    for roller, roll in ((contest.roller, outcome.roll), (contest.rival, outcome.rival_roll)):
        if roll and roll.critical:
            corner = bout_state.corners[roller.id]
            tallies.mark(action, corner.character, bout_state.skill(corner), "a critical")
            bout_state.take_account_of(corner)
    _run_conditions_out(action, bout_state, contest)
    return struck


def _score(outcome: Outcome) -> str:
    lower, higher = sorted((outcome.roll.total, outcome.against))
    return f"{higher} against {lower}"


def _penalty(bout_state: BoutState, contest: Contest) -> list[Sum]:
    """What conditions did to the roll, if anything."""
    if not contest.target.terms:
        return []
    roller = bout_state.corners[contest.roller.id].character
    return [replace(contest.target, label=f"Taken off {roller.public_name}'s roll")]


def _run_conditions_out(action: Action, bout_state: BoutState, contest: Contest) -> None:
    affected = [corner for corner in bout_state.corners.values() if corner.character.condition_list]
    if not affected:
        return
    strikers = [arena.hardest_hitter(team).id for team in bout_state.sides.values()]
    parts = []
    for corner in affected:
        skill = bout_state.skill(corner) if corner.pk in (contest.roller.id, contest.rival.id) else None
        parts.append(spending.Part(corner.character, skill, may_strike=corner.pk in strikers, may_be_hit=True))
    changed = spending.after_roll(action, parts, also_about=[bout_state.bout])
    changed += running_out.after_a_round(action, bout_state.characters, bout_state.bout)
    for corner in affected:
        if corner.character in changed:
            bout_state.take_account_of(corner)


def _winning_roll(bout_state: BoutState, contest: Contest, outcome: Outcome) -> ShownRoll:
    roller, roll, against = contest.roller, outcome.roll, outcome.against
    if outcome.rival_roll and outcome.winner is contest.rival.side:
        roller, roll, against = contest.rival, outcome.rival_roll, outcome.roll.total
    corner = bout_state.corners[roller.id]
    skill = bout_state.skill(corner)
    bonus_name = skill.aptitude.title()
    if roller is contest.roller and contest.target.value:
        bonus_name += " with modifiers"
    shown = ShownRoll.of_roll(corner.character.name, str(skill), roll, bonus_name, corner.character.crest)
    return shown.judged(against, won=True, outcome="Hit")


def _land(action: Action, bout_state: BoutState, contest: Contest, outcome: Outcome) -> Corner:
    winner, loser, damage = arena.blow(bout_state.sides, outcome, action.house, action.die)
    struck = bout_state.corners[loser.id]
    striker = bout_state.corners[winner.id].character
    victim = struck.character
    damage = _as_dealt(bout_state, struck, damage)
    consequence = health.hurt(action, victim, damage.value)
    score = _score(outcome)
    result = f"takes {damage.value} damage{consequence.words}"

    def words(public: bool) -> str:
        if public:
            return f"{score}: {striker.public_name} hits {victim.public_name}, who {result}."
        return f"{score}: {striker.name} hits {victim.name}, who {result}."

    working = _penalty(bout_state, contest)
    if winner.bearer.changes_blows or loser.bearer.changes_blows:
        working.append(damage)
    roll = _winning_roll(bout_state, contest, outcome)
    bets.announce(action, bout_state, words, "exchange", gm_roll=roll, facts=consequence.facts, working=working)
    return struck


def _as_dealt(bout_state: BoutState, struck: Corner, damage: Sum) -> Sum:
    victim, house = struck.character, bout_state.house
    damage = conditions.stopped(damage, victim.body(house), victim.pyramid(house))
    spared = damage.value - bout_state.endurance(struck)
    if bout_state.bout.kind != Bout.Kind.DEATH and spared > 0:
        return damage.plus([Term("a friendly bout stops at the wagered injury", -spared, ruling=True)])
    return damage
