"""A city's map, and the pins on it."""

from typing import Any

from campaigns.log.action import Action
from campaigns.pictures import StoredPicture, add_picture
from cities.models import City, Pin
from cities.queries.maps import Pinnable, kind_of
from rulebook.errors import RuleError


def set_map(action: Action, city: City, stored: StoredPicture) -> None:
    """The pins stay where they were, which suits a newer drawing of the same map."""
    city.map = add_picture(action, stored)
    city.save(update_fields=["map"])
    action.tell("city", f"{city.name} has a new map.", about=[city])


def remove_map(action: Action, city: City) -> None:
    _require_map(city)
    city.map = None
    city.save(update_fields=["map"])
    action.tell("city", f"{city.name} no longer has a map.", about=[city])


def set_map_secrecy(action: Action, city: City, is_secret: bool) -> None:
    city.map_is_secret = is_secret
    city.save(update_fields=["map_is_secret"])
    if is_secret:
        action.tell("city", f"The map of {city.name} is secret.", about=[city])
    else:
        action.tell("city", f"Players who know {city.name} may see its map.", about=[city])


def set_pin(action: Action, city: City, place: Pinnable, across: int, down: int) -> None:
    _require_map(city)
    of_the_place: dict[str, Any] = {kind_of(place): place}
    where = {"across": across, "down": down}
    _, is_new = Pin.objects.update_or_create(defaults=where, campaign=action.campaign, **of_the_place)
    if is_new:
        action.tell("city", f"{place.name} is pinned to the map of {city.name}.", about=[place])
    else:
        action.tell("city", f"The pin of {place.name} has moved.", about=[place])


def remove_pin(action: Action, pin: Pin) -> None:
    action.tell("city", f"Took {pin} out of the map.")
    pin.delete()


def _require_map(city: City) -> None:
    if not city.map_id:
        raise RuleError(f"{city.name} has no map.")
