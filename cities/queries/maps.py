"""A city's map, with the pins that a viewer may see."""

from dataclasses import dataclass, replace

from campaigns.models import Picture
from campaigns.viewer import Viewer
from cities.models import Block, City, Neighborhood, Pin
from cities.models.pins import WHOLE_WAY

Pinnable = Neighborhood | Block
NEAR_AN_EDGE = 15
"""In percent of the map. There a pin's name turns inwards."""
NAME_WIDTH, NAME_HEIGHT = 18, 10
"""Roughly, in percent of the map: the room above a pin that its name takes."""


@dataclass(frozen=True)
class ShownPin:
    pin_id: int
    kind: str
    pk: int
    name: str
    percent_across: float
    percent_down: float
    is_hidden: bool
    is_just_under_another: bool = False

    @property
    def name_anchor(self) -> str:
        if self.percent_across < NEAR_AN_EDGE:
            return "start"
        if self.percent_across > 100 - NEAR_AN_EDGE:
            return "end"
        return "middle"

    @property
    def has_name_below(self) -> bool:
        has_room_below = self.percent_down < 100 - NAME_HEIGHT
        return self.percent_down < NEAR_AN_EDGE or (self.is_just_under_another and has_room_below)

    def is_just_under(self, other: "ShownPin") -> bool:
        """Of two that are level, the later one is."""
        is_lower = (self.percent_down, self.pin_id) > (other.percent_down, other.pin_id)
        is_in_line = abs(self.percent_across - other.percent_across) < NAME_WIDTH
        return is_lower and is_in_line and self.percent_down - other.percent_down < NAME_HEIGHT


@dataclass(frozen=True)
class CityMap:
    picture_id: int
    width: int
    height: int
    pins: list[ShownPin]
    choices: list[tuple[str, str]]
    """The places that the viewer knows, each by its key and its words in a list."""


def map_of(viewer: Viewer, city: City) -> CityMap | None:
    """Pass a city that the viewer knows."""
    if not city.map_id or (city.map_is_secret and not viewer.is_gm):
        return None
    picture = Picture.objects.filter(pk=city.map_id).only("width", "height").first()
    if not picture:  # It has just been undone.
        return None
    places = places_in(viewer, city)
    pins = []
    for pin in Pin.objects.filter(campaign=viewer.campaign):
        if place := places.get(_key_of_pin(pin)):
            pins.append(_shown(pin, place))
    pins = [replace(pin, is_just_under_another=any(map(pin.is_just_under, pins))) for pin in pins]
    choices = [(key, _words_in_a_list(place)) for key, place in places.items()]
    return CityMap(picture.pk, picture.width, picture.height, pins, choices)


def places_in(viewer: Viewer, city: City) -> dict[str, Pinnable]:
    """Each neighborhood, followed by its blocks, under keys such as "block:7"."""
    blocks = list(Block.objects.seen_by(viewer).filter(neighborhood__city=city))
    places: dict[str, Pinnable] = {}
    for neighborhood in Neighborhood.objects.seen_by(viewer).filter(city=city):
        places[f"neighborhood:{neighborhood.pk}"] = neighborhood
        places |= {f"block:{block.pk}": block for block in blocks if block.neighborhood_id == neighborhood.pk}
    return places


def kind_of(place: Pinnable) -> str:
    return "block" if isinstance(place, Block) else "neighborhood"


def _key_of_pin(pin: Pin) -> str:
    if pin.block_id:
        return f"block:{pin.block_id}"
    return f"neighborhood:{pin.neighborhood_id}"


def _shown(pin: Pin, place: Pinnable) -> ShownPin:
    is_revealed = place.revealed
    if isinstance(place, Block):
        is_revealed = place.revealed and place.neighborhood.revealed
    across, down = 100 * pin.across / WHOLE_WAY, 100 * pin.down / WHOLE_WAY
    return ShownPin(pin.pk, kind_of(place), place.pk, place.name, across, down, is_hidden=not is_revealed)


def _words_in_a_list(place: Pinnable) -> str:
    if isinstance(place, Block):
        return f"{place.name}, in {place.neighborhood.name}"
    return place.name
