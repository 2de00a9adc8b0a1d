"""A blackjack table as it may be shown. The shoe and the hole card are never loaded for it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from cities.actions import casino
from cities.models import CardTable, Hand
from rulebook import blackjack


@dataclass(frozen=True)
class ShownHand:
    character: int
    name: str
    stake: int
    opening_stake: int
    cards: list[str]
    total: int
    net: int | None
    is_up: bool
    is_own: bool
    moves: list[str]
    """Empty unless it is this hand's turn, and the viewer may play it."""


@dataclass(frozen=True)
class ShownTable:
    pk: int
    name: str
    playing: bool
    step: int
    dealer: list[str]
    natural_odds: tuple[int, int]
    hands: list[ShownHand]
    """Of the round in play, or else of the last one."""
    stakes: list[ShownHand]
    """For the next round."""

    @property
    def dealer_total(self) -> int:
        return blackjack.total(self.dealer)

    @property
    def own_turn(self) -> ShownHand | None:
        return next((hand for hand in self.hands if hand.moves), None)

    def last_stake(self, character: int) -> int | None:
        """What they last staked, before any double, to offer again."""
        return next((hand.opening_stake for hand in (*self.stakes, *self.hands) if hand.character == character), None)

    @property
    def may_deal(self) -> bool:
        """For the GM, or anyone who has staked."""
        return not self.playing and any(hand.is_own for hand in self.stakes)


@prepared
def _tables(viewer: Viewer) -> "QuerySet[CardTable, Any]":
    return CardTable.objects.filter(campaign=viewer.campaign).values("pk", "name", "playing", "step", "dealer")


@prepared
def _hands(tables: list[int]) -> QuerySet[Hand]:
    return Hand.objects.filter(table__in=tables).select_related("character")


def shown(viewer: Viewer, pk: int | None = None) -> list[ShownTable]:
    rows = [row for row in _tables(viewer) if pk in (None, row["pk"])]
    hands = _hands([row["pk"] for row in rows])
    tables = []
    for row in rows:
        own = [hand for hand in hands if hand.table_id == row["pk"]]
        up = next((hand for hand in own if row["playing"] and not hand.done), None)
        dealt = [_hand(viewer, hand, hand == up) for hand in own if hand.cards]
        stakes = [_hand(viewer, hand, is_up=False) for hand in own if not hand.cards]
        tables.append(ShownTable(**row, natural_odds=blackjack.natural_odds(viewer.house), hands=dealt, stakes=stakes))
    return tables


def _hand(viewer: Viewer, hand: Hand, is_up: bool) -> ShownHand:
    is_own = viewer.is_gm or hand.character.player_id == viewer.member.pk
    moves = [move.value for move in casino.moves(hand)] if is_up and is_own else []
    return ShownHand(
        hand.character_id,
        hand.character.name_for(viewer),
        hand.stake,
        hand.opening_stake,
        hand.cards,
        blackjack.total(hand.cards),
        hand.net,
        is_up,
        is_own,
        moves,
    )
