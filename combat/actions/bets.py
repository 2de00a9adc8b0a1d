"""Bets. The stake leaves the purse when the bet is placed."""

from collections.abc import Callable, Sequence

from campaigns.log.action import EVERYONE, GM, Action, Audience
from campaigns.log.facts import Ending, Fact, Happened, Named
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import purses
from characters.models import Character
from combat.actions import running_out
from combat.models import Bet, Bout, Fight
from combat.queries.bout_state import BoutState
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.money import MOST_BRONZE
from rulebook.working import Sum


def announce(
    action: Action,
    bout_state: BoutState,
    words: Callable[[bool], str],
    kind: str = "arena",
    gm_roll: ShownRoll | None = None,
    facts: Sequence[Fact] = (),
    working: Sequence[Sum] = (),
) -> None:
    """`words` is asked for the GM's version and for the public one, which uses aliases.

    Only the GM is shown `gm_roll`, since an NPC's dice would give away their rank and aptitude.
    """
    text = words(False)
    public_text = words(True)
    if text == public_text and not gm_roll:
        action.tell(kind, text, EVERYONE, about=[bout_state.bout], working=working, facts=facts)
    else:
        action.tell(kind, text, GM, about=[bout_state.bout], working=working, roll=gm_roll)
        action.tell(
            kind, public_text, Audience(gm=False, players=True), about=[bout_state.bout], working=working, facts=facts
        )


def place(action: Action, bout_state: BoutState, bettor: Character, side: Side, stake: int) -> None:
    bout = bout_state.bout
    if bout.is_secret:
        raise RuleError("Open the bets first.")
    if bout.stage != Bout.Stage.OPEN or not bout_state.has_both_corners:
        raise RuleError("Bets on this bout are closed.")
    bettor.require_may_act(action)
    if not stake:
        raise RuleError("Stake at least 1 bronze.", "amount")
    staked = sum(bet.stake for bet in bout.bets.filter(character=bettor))
    if staked + stake > bout.highest_stake:
        reason = f"The highest stake is {action.coins(bout.highest_stake)}"
        if staked:
            reason += f", and {bettor} has staked {action.coins(staked)}"
        raise RuleError(f"{reason}.", "amount")
    purses.change(action, bettor, -stake)
    profit = bout_state.profit(side, stake)
    Bet.objects.create(campaign=action.campaign, bout=bout, character=bettor, side=side, stake=stake, profit=profit)
    on = bout_state.names(side, public=True)
    text = f"{bettor.public_name} bets {action.coins(stake)} on {on}, to win {action.coins(profit)}."
    action.tell("arena", text, EVERYONE, about=[bout, bettor])


def warn_of_changes(action: Action, bout_state: BoutState) -> None:
    for warning in bout_state.warnings():
        action.tell("arena", f"⚠ {warning}", GM, about=[bout_state.bout])


def warn_of_changed_gear(action: Action, character: Character) -> None:
    """Tell the GM at once if someone whom bets may ride on has stopped being as they were priced."""
    for bout in Bout.objects.filter(stage__in=Bout.LIVE, corners__character=character):
        bout_state = BoutState(action, bout)
        for corner in bout_state.corners.values():
            if corner.character == character and (warning := bout_state.warning(corner)):
                action.tell("arena", f"⚠ In “{bout}”, {warning}", GM, about=[bout])


def set_highest_stake(action: Action, bout: Bout, amount: int) -> None:
    bout.highest_stake = amount
    bout.save(update_fields=["highest_stake"])
    text = f"The highest stake on “{bout}” is now {action.coins(amount)}."
    action.tell("arena", text, GM if bout.is_secret else EVERYONE, about=[bout])


def settle_after(action: Action, fight: Fight) -> None:
    """Pay out on the bout, if any, whose fight has just ended."""
    bout = Bout.objects.filter(fight=fight, stage__in=Bout.LIVE).first()
    if not bout:
        return
    bout_state = BoutState(action, bout)
    if loser := bout_state.loser():
        settle(action, bout_state, loser.other)
    else:
        text = "The bout is undecided. Name its winner on its own page, or cancel it."
        action.tell("arena", text, GM, about=[fight, bout])


def settle(action: Action, bout_state: BoutState, winner: Side | None) -> None:
    """Pay the winning bets or, with no winner, cancel the bout and refund them all."""
    bout = bout_state.bout
    if not bout.is_live:
        raise RuleError(f"This bout is already {bout.stage}.")
    was_fought_here = bout.stage == Bout.Stage.RUNNING and not bout.fight_id
    if winner:
        bout.stage = Bout.Stage.SETTLED
        facts = [_fought(bout_state, winner)]
        announce(
            action, bout_state, lambda public: f"“{bout}” goes to {bout_state.names(winner, public)}.", facts=facts
        )
    else:
        bout.stage = Bout.Stage.CANCELLED
        announce(action, bout_state, lambda _: f"“{bout}” is cancelled.")
    bout.winner = winner or ""
    bout.save(update_fields=["stage", "winner"])
    for bet in bout.bets.all():
        _pay_out(action, bet, winner)
    if was_fought_here:
        running_out.after_the_fight(action, bout_state.characters, bout)


def _fought(bout_state: BoutState, winner: Side) -> Fact:
    """A bout that was run as a fight is one and the same with it."""
    bout = bout_state.bout
    first, second = ([Named.of(corner.character) for corner in bout_state.on(side)] for side in (Side.PARTY, Side.FOES))
    ending = Ending.WON if winner == Side.PARTY else Ending.LOST
    return Fact(Happened.FOUGHT, Named.of(bout.fight or bout), first, second, words=ending)


def _pay_out(action: Action, bet: Bet, winner: Side | None) -> None:
    bettor = bet.character  # Loaded afresh for each bet, since one purse may have several.
    if not winner:
        due = bet.stake
        result = f"gets back {action.coins(bet.stake)}"
    elif bet.side == winner:
        due = bet.stake + bet.profit
        result = f"wins {action.coins(bet.profit)}"
    else:
        due = 0
        result = f"loses {action.coins(bet.stake)}"
    bet.returned = min(due, MOST_BRONZE - bettor.purse)
    bet.save(update_fields=["returned"])
    purses.change(action, bettor, bet.returned)
    net = purses.fact(Happened.BET, bettor, due - bet.stake)
    action.tell("arena", f"{bettor.public_name} {result}.", EVERYONE, about=[bet.bout, bettor], facts=[net])
