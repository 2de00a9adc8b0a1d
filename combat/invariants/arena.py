"""What is always true of a bout and its bets."""

from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_among, change_to, invariant
from campaigns.models import Campaign
from combat.models import Bet, Bout, Corner


@invariant
def a_bet_is_placed_on_an_open_bout_and_paid_when_it_ends(campaign: Campaign) -> Iterator[Breach]:
    for bet in Bet.objects.filter(campaign=campaign).select_related("bout", "character"):
        bout = bet.bout
        causes = [change_to(bet), change_to(bout, "stage")]
        if bout.is_secret:
            yield Breach(f"{bet.character} would have a bet on “{bout}” before its bets open", causes)
        elif bout.is_over and bet.returned is None:
            yield Breach(f"{bet.character} would have a bet on “{bout}” that is never settled", causes)
        elif bout.is_live and bet.returned is not None:
            yield Breach(f"{bet.character} would have been paid before “{bout}” is decided", causes)


@invariant
def a_bout_is_fought_only_while_it_is_under_way(campaign: Campaign) -> Iterator[Breach]:
    for bout in Bout.objects.filter(campaign=campaign).select_related("fight"):
        if bout.stage in (Bout.Stage.PREPARED, Bout.Stage.OPEN) and (bout.blows or bout.fight):
            yield Breach(f"“{bout}” would have begun before its bets close", [change_to(bout)])
        if bout.is_over and bout.fight and not bout.fight.over:
            causes = [change_to(bout, "stage"), change_to(bout.fight, "over")]
            yield Breach(f"“{bout}” would be fought on after it is {bout.stage}", causes)


@invariant
def a_bouts_terms_are_fixed_when_it_starts(campaign: Campaign) -> Iterator[Breach]:
    corners = Corner.objects.filter(campaign=campaign, bout__stage=Bout.Stage.RUNNING, loses_at=None)
    for corner in corners.select_related("bout", "character"):
        causes = [change_among(Corner, bout_id=corner.bout_id), change_to(corner.bout, "stage")]
        yield Breach(f"{corner.character} would be in “{corner.bout}” without having started it", causes)
