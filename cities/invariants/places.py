"""What is always true of places, and of who is in them."""

from collections.abc import Iterator

from django.db.models import F

from campaigns.log.invariants import Breach, Cause, change_among, change_to, invariant
from campaigns.models import Campaign
from characters.models import Activity
from cities.models import HiringSearch, Neighborhood, Stay, Whereabouts


def _hiding_of(place: Neighborhood) -> list[Cause]:
    return [change_to(place, "revealed"), change_to(place.city, "revealed")]


@invariant
def the_party_knows_where_it_is(campaign: Campaign) -> Iterator[Breach]:
    present = Whereabouts.objects.filter(campaign=campaign).of_the_party()
    for where in present.select_related("character", "neighborhood__city"):
        place = where.neighborhood
        if place and not (place.revealed and place.city.revealed):
            causes = [change_to(where, "neighborhood_id"), *_hiding_of(place)]
            yield Breach(f"{where.character} would be at {place}, hidden from the players", causes)


@invariant
def the_party_knows_the_block_that_it_is_in(campaign: Campaign) -> Iterator[Breach]:
    inside = Whereabouts.objects.filter(campaign=campaign, block__revealed=False).of_the_party()
    for where in inside.select_related("character", "block"):
        assert where.block
        causes = [change_to(where, "block_id"), change_to(where.block, "revealed")]
        yield Breach(f"{where.character} would be in {where.block}, hidden from the players", causes)


@invariant
def whoever_is_in_a_block_is_in_its_neighborhood(campaign: Campaign) -> Iterator[Breach]:
    inside = Whereabouts.objects.filter(campaign=campaign, block__isnull=False)
    for where in inside.select_related("character", "block"):
        assert where.block
        if where.block.neighborhood_id != where.neighborhood_id or where.arrives_on is not None:
            causes = [change_to(where, "block_id", "neighborhood_id", "arrives_on")]
            causes.append(change_to(where.block, "neighborhood_id"))
            yield Breach(f"{where.character} would be in {where.block}, and somewhere else too", causes)


@invariant
def the_party_knows_the_blocks_in_its_plans(campaign: Campaign) -> Iterator[Breach]:
    planned = Stay.objects.filter(campaign=campaign).of_the_party()
    for stay in planned.select_related("activity__character", "block__neighborhood__city"):
        if not stay.block.is_known:
            causes = [change_to(stay), change_to(stay.block, "revealed"), *_hiding_of(stay.block.neighborhood)]
            yield Breach(f"{stay.activity} would be at a block that is hidden from the players", causes)


@invariant
def streets_stay_within_a_city(campaign: Campaign) -> Iterator[Breach]:
    street = Neighborhood.connections.through
    streets = street.objects.filter(from_neighborhood__campaign=campaign, from_neighborhood__lt=F("to_neighborhood"))
    astray = streets.exclude(from_neighborhood__city=F("to_neighborhood__city"))
    for row in astray.select_related("from_neighborhood__city", "to_neighborhood__city"):
        start, end = row.from_neighborhood, row.to_neighborhood
        causes = [change_to(row), change_to(start, "city_id"), change_to(end, "city_id")]
        yield Breach(f"a street would join {start} to {end}", causes)


@invariant
def a_journey_ends_on_its_day(campaign: Campaign) -> Iterator[Breach]:
    overdue = Whereabouts.objects.filter(campaign=campaign, arrives_on__lte=campaign.calendar.today)
    for where in overdue.select_related("character"):
        causes = [change_to(where, "arrives_on"), change_to(campaign.calendar, "today")]
        yield Breach(f"{where.character} would still be on the road after the day of arrival", causes)


@invariant
def a_stay_has_its_block_and_a_search_its_kind(campaign: Campaign) -> Iterator[Breach]:
    plans = Activity.objects.filter(campaign=campaign).select_related("character")
    for activity in plans.filter(kind=Activity.Kind.STAY, stay=None):
        yield Breach(f"{activity} would be at no block", [change_among(Stay, activity_id=activity.pk)])
    for activity in plans.filter(kind=Activity.Kind.SEARCH, search=None):
        yield Breach(f"{activity} would look for nobody", [change_to(activity)])


@invariant
def a_planned_search_is_in_the_rules(campaign: Campaign) -> Iterator[Breach]:
    keys = [terms.key for terms in campaign.rules.house.searches]
    strays = HiringSearch.objects.filter(campaign=campaign).exclude(kind__in=keys)
    for search in strays.select_related("activity__character"):
        causes = [change_to(search), change_to(campaign.rules, "searches")]
        yield Breach(f"{search.activity} would be a search that the rules do not have", causes)
