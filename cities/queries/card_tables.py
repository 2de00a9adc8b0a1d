"""A blackjack table as it may be shown. The shoe and the hole card are never loaded for it."""

from dataclasses import dataclass

from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character
from cities.models import CardTable, Hand
from rulebook import blackjack

READS = rows(CardTable, Hand, Character)
"""All that `shown` reads."""


@dataclass(frozen=True)
class ShownHand:
    character: int
    name: str
    crest: Crest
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
        for hand in (*self.stakes, *self.hands):
            if hand.character == character:
                return hand.opening_stake
        return None

    @property
    def may_deal(self) -> bool:
        """For the GM, or anyone who has staked."""
        return not self.playing and any(hand.is_own for hand in self.stakes)


def shown(viewer: Viewer, pk: int | None = None) -> list[ShownTable]:
    """Every table of the campaign, or only the one with that id."""
    wanted = CardTable.objects.filter(campaign=viewer.campaign).only("name", "playing", "step", "dealer")
    if pk is not None:
        wanted = wanted.filter(pk=pk)
    tables = list(wanted)
    if not tables:
        return []
    hands = list(Hand.objects.filter(table__in=tables).select_related("character"))
    return [_table(viewer, table, [hand for hand in hands if hand.table_id == table.pk]) for table in tables]


def _table(viewer: Viewer, table: CardTable, hands: list[Hand]) -> ShownTable:
    to_play = None
    if table.playing:
        to_play = next((hand for hand in hands if not hand.done), None)
    return ShownTable(
        pk=table.pk,
        name=table.name,
        playing=table.playing,
        step=table.step,
        dealer=table.dealer,
        natural_odds=blackjack.natural_odds(viewer.house),
        hands=[_hand(viewer, hand, is_up=hand == to_play) for hand in hands if hand.cards],
        stakes=[_hand(viewer, hand, is_up=False) for hand in hands if not hand.cards],
    )


def _hand(viewer: Viewer, hand: Hand, is_up: bool) -> ShownHand:
    is_own = hand.is_played_by(viewer)
    moves = []
    if is_up and is_own:
        moves = [move.value for move in hand.moves]
    return ShownHand(
        character=hand.character_id,
        name=hand.character.name_for(viewer),
        crest=hand.character.crest_for(viewer),
        stake=hand.stake,
        opening_stake=hand.opening_stake,
        cards=hand.cards,
        total=blackjack.total(hand.cards),
        net=hand.net,
        is_up=is_up,
        is_own=is_own,
        moves=moves,
    )
