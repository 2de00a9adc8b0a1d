"""Who goes along when the party moves, and where it can go on foot."""

from collections import Counter

from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, City, Neighborhood
from cities.queries import whereabouts


def _living_party(viewer: Viewer) -> list[Character]:
    return Character.objects.open_to(viewer).party().select_related("service").living()


def company_in(viewer: Viewer, city_id: int) -> list[Character]:
    """Those of the party who are in this city, or were never placed. If that is nobody, the whole party comes."""
    party = _living_party(viewer)
    places = whereabouts.of_each(party)
    placed_here = []
    unplaced = []
    for character in party:
        where = places[character.pk]
        if where is None:
            unplaced.append(character)
        elif where.city_id == city_id and where.arrives_on is None:
            placed_here.append(character)
    if not placed_here:
        return party
    return [character for character in party if character in placed_here or character in unplaced]


def city_of_the_party(viewer: Viewer) -> int | None:
    """The id of the one where most of them are, or are bound."""
    places = whereabouts.of_each(_living_party(viewer)).values()
    counts = Counter(where.city_id for where in places if where and where.city_id)
    return max(counts, key=counts.__getitem__, default=None)


def blocks_by_neighborhood(viewer: Viewer, city: City) -> dict[Neighborhood, list[Block]]:
    found: dict[Neighborhood, list[Block]] = {
        place: [] for place in Neighborhood.objects.seen_by(viewer).filter(city=city)
    }
    for block in Block.objects.seen_by(viewer).filter(neighborhood__city=city):
        found.setdefault(block.neighborhood, []).append(block)
    return found
