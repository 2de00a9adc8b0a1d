"""What is always true of a blackjack table."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_among, change_to, invariant
from campaigns.models import Campaign
from cities.actions.casino import MOST_SEATS
from cities.models import CardTable, Hand
from rulebook import blackjack
from rulebook.house import House

EITHER_PAYOUT = (House(natural_pays_double=False), House(natural_pays_double=True))
"""The rule may have changed since a hand was paid."""


@invariant
def hands_keep_step_with_their_table(campaign: Campaign) -> Iterator[Breach]:
    for hand in Hand.objects.filter(campaign=campaign).select_related("table", "character"):
        table = hand.table
        who = hand.character
        causes = [change_to(hand), change_to(table, "playing", "dealer")]
        is_in_play = bool(hand.cards) and hand.net is None
        if table.playing and not is_in_play:
            yield Breach(f"{who} would sit at “{table}” during a round, with no hand in it", causes)
        elif is_in_play and not table.playing:
            yield Breach(f"{who} would hold an unpaid hand at “{table}” after its round", causes)
        elif hand.net is not None and not _is_paid_rightly(hand):
            yield Breach(f"{who} would have been paid for another stake or other cards", causes)


def _is_paid_rightly(hand: Hand) -> bool:
    dealer = hand.table.dealer
    return any(hand.net == blackjack.net(hand.cards, dealer, hand.stake, hand.split, house) for house in EITHER_PAYOUT)


@invariant
def each_player_has_one_of_the_seats(campaign: Campaign) -> Iterator[Breach]:
    for table in CardTable.objects.filter(campaign=campaign).prefetch_related("hands"):
        seats = {(hand.character_id, hand.seat) for hand in table.hands.all() if hand.net is None}
        staked = [hand.character_id for hand in table.hands.all() if not hand.cards]
        causes = [change_among(Hand, table_id=table.pk)]
        if len(seats) > MOST_SEATS:
            yield Breach(f"“{table}” would seat more than {MOST_SEATS}", causes)
        elif len(set(staked)) < len(staked):
            yield Breach(f"someone would have two stakes at “{table}”", causes)
