"""Bets. The stake leaves the purse when the bet is placed."""

from collections.abc import Callable

from campaigns.action import EVERYONE, GM, Action, Audience
from characters.actions import purses
from characters.models import Character
from combat.models import Bet, Bout
from combat.ring import Ring
from rulebook.clash import Side
from rulebook.errors import RuleError
from rulebook.money import MOST_BRONZE


def announce(action: Action, ring: Ring, words: Callable[[bool], str], kind: str = "arena") -> None:
    """`words` is asked for the GM's version and for the public one, which uses aliases."""
    text, public = words(False), words(True)
    action.tell(kind, text, EVERYONE if text == public else GM, about=[ring.bout])
    if text != public:
        action.tell(kind, public, Audience(gm=False, players=True), about=[ring.bout])


def place(action: Action, ring: Ring, bettor: Character, side: Side, stake: int) -> None:
    bout = ring.bout
    if bout.stage != Bout.Stage.OPEN or not ring.is_whole:
        raise RuleError("Bets on this bout are closed.")
    if not stake:
        raise RuleError("Stake at least 1 bronze.", "amount")
    staked = sum(bet.stake for bet in bout.bets.filter(character=bettor))
    if staked + stake > bout.highest_stake:
        so_far = f", and {bettor} has staked {action.coins(staked)}" if staked else ""
        raise RuleError(f"The highest stake is {action.coins(bout.highest_stake)}{so_far}.", "amount")
    purses.change(action, bettor, -stake)
    profit = ring.profit(side, stake)
    Bet.objects.create(campaign=action.campaign, bout=bout, character=bettor, side=side, stake=stake, profit=profit)
    on = ring.names(side, public=True)
    text = f"{bettor.public_name} bets {action.coins(stake)} on {on}, to win {action.coins(profit)}."
    action.tell("arena", text, EVERYONE, about=[bout, bettor])


def set_highest_stake(action: Action, bout: Bout, amount: int) -> None:
    bout.highest_stake = amount
    bout.save(update_fields=["highest_stake"])
    action.tell("arena", f"The highest stake on “{bout}” is now {action.coins(amount)}.", EVERYONE, about=[bout])


def settle(action: Action, ring: Ring, winner: Side | None) -> None:
    """Pay the winning bets or, with no winner, cancel the bout and refund them all."""
    bout = ring.bout
    if not bout.is_live:
        raise RuleError(f"This bout is already {bout.stage}.")
    bout.stage, bout.winner = (Bout.Stage.SETTLED, winner) if winner else (Bout.Stage.CANCELLED, "")
    bout.save(update_fields=["stage", "winner"])
    announce(
        action,
        ring,
        lambda public: f"“{bout}” goes to {ring.names(winner, public)}." if winner else f"“{bout}” is cancelled.",
    )
    for bet in bout.bets.all():
        bettor = bet.character  # Loaded afresh for each bet, since one purse may have several.
        due = bet.stake + bet.profit if bet.side == winner else 0 if winner else bet.stake
        bet.returned = min(due, MOST_BRONZE - bettor.purse)
        bet.save(update_fields=["returned"])
        purses.change(action, bettor, bet.returned)
        did = (
            f"wins {action.coins(bet.profit)}"
            if bet.side == winner
            else f"{'loses' if winner else 'gets back'} {action.coins(bet.stake)}"
        )
        action.tell("arena", f"{bettor.public_name} {did}.", EVERYONE, about=[bout, bettor])
