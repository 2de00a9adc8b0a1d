"""Blackjack. A card is its rank and then its suit, like "10♥"; the suit may be left off."""

from collections.abc import Sequence

from rulebook.house import House

SUITS = "♠♥♦♣"
RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
DECKS = 6
RESHUFFLE_UNDER = 78


def new_shoe() -> list[str]:
    return [rank + suit for rank in RANKS for suit in SUITS] * DECKS


def pips(card: str) -> int:
    rank = card.rstrip(SUITS)
    if rank == "A":
        return 1
    if rank.isdigit():
        return int(rank)
    return 10


def total(cards: Sequence[str]) -> int:
    """One ace counts 11 if that does not bust the hand.

    >>> total(["A♠", "A♥", "9♦"])
    21
    """
    values = [pips(card) for card in cards]
    hard = sum(values)
    if 1 in values and hard <= 11:
        return hard + 10
    return hard


def is_natural(cards: Sequence[str], split: bool = False) -> bool:
    return len(cards) == 2 and total(cards) == 21 and not split


def dealer_draws(cards: Sequence[str]) -> bool:
    """The dealer stands on every 17."""
    return total(cards) < 17


def may_split(cards: Sequence[str], split: bool) -> bool:
    return len(cards) == 2 and pips(cards[0]) == pips(cards[1]) and not split


def natural_odds(house: House) -> tuple[int, int]:
    """What a natural wins, and the stake that wins it."""
    if house.natural_pays_double:
        return 2, 1
    return 3, 2


def net(player: Sequence[str], dealer: Sequence[str], stake: int, split: bool, house: House | None = None) -> int:
    """The player's gain on finished hands, rounded down.

    >>> [net(["A", "K"], ["9", "9"], 5, False, House(natural_pays_double=double)) for double in (False, True)]
    [7, 10]
    """
    if is_natural(player, split):
        if is_natural(dealer):
            return 0
        won, staked = natural_odds(house or House())
        return stake * won // staked
    if total(player) > 21 or is_natural(dealer) or total(player) < total(dealer) <= 21:
        return -stake
    if total(player) == total(dealer):
        return 0
    return stake
