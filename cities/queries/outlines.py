"""What the list of cities says of each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import City, Neighborhood, Whereabouts


@dataclass
class Outline:
    city: City
    neighborhoods: list[str] = field(default_factory=list)
    """The names of those that the viewer knows."""
    holds_the_party: bool = False


def outlines_of(viewer: Viewer, cities: Sequence[City]) -> list[Outline]:
    outlines = {city.pk: Outline(city) for city in cities}
    party = Character.objects.filter(campaign=viewer.campaign).party()
    arrived = Whereabouts.objects.filter(character__in=party, arrives_on=None)
    occupied = set(arrived.values_list("neighborhood_id", flat=True))
    known = Neighborhood.objects.seen_by(viewer).filter(city__in=cities)
    for pk, city_id, name in known.values_list("pk", "city_id", "name"):
        outlines[city_id].neighborhoods.append(name)
        if pk in occupied:
            outlines[city_id].holds_the_party = True
    return list(outlines.values())
