"""Adding a city's places by hand, and changing them."""

from collections.abc import Collection
from typing import Any

from django.db import models

from campaigns.log.action import GM, Action
from characters.models import Faction
from characters.queries.names import listed
from cities.actions import drafting, places
from cities.actions.places import Place
from cities.models import Block, BlockKind, City, Hook, Neighborhood, Stay, Whereabouts
from rulebook.errors import RuleError

NOTHING_CHANGED = "Nothing was changed."


def found_city(action: Action, name: str, is_town: bool) -> City:
    """With no neighborhoods yet. An empty name is made up."""
    city = City.objects.create(campaign=action.campaign, name=drafting.city_name(action, name), is_town=is_town)
    action.tell("city", f"{city} is founded, and hidden from the players.", GM, about=[city])
    return city


def add_neighborhood(
    action: Action,
    city: City,
    name: str = "",
    faction: Faction | None = None,
    connections: Collection[Neighborhood] = (),
) -> Neighborhood:
    """It starts hidden. An empty name is made up."""
    name = name or drafting.neighborhood_name(city, action.die)
    _require_free(name, city.neighborhoods.all(), f"{city} already has a neighborhood")
    place = city.neighborhoods.create(campaign=action.campaign, name=name, faction=faction)
    place.connections.add(*connections)
    action.tell("city", f"{city} has a new neighborhood, {name}, hidden from the players.", GM, about=[place, city])
    return place


def add_block(action: Action, place: Neighborhood, kind: BlockKind, name: str = "", hidden: bool = False) -> Block:
    """With no name it is made up from its kind, and so are its residents and a hook."""
    if name:
        _require_free(name, place.blocks.all(), f"{place.name} already has a block")
        block = Block(campaign=action.campaign, neighborhood=place, kind=kind, name=name, purpose=kind.description)
        block.take_from_kind()
    else:
        block = drafting.block(place, kind, drafting.block_names_taken(action), action.die)
    block.revealed = not hidden
    block.save()
    if not name:
        Hook.objects.bulk_create(drafting.hooks([block], action.die))
    action.tell("city", f"{place.name} has a new block: {block} ({kind}).", GM, about=[block, place])
    return block


def add_block_kind(action: Action, name: str, uses: Collection[str]) -> BlockKind:
    """`uses` are the columns to set, such as "shops" and "restful"."""
    kinds = BlockKind.objects.filter(campaign=action.campaign)
    _require_free(name, kinds, "There is already a kind of block", field="new_kind")
    kind = BlockKind.objects.create(campaign=action.campaign, name=name, **dict.fromkeys(uses, True))
    action.tell("world", f"{kind} is a new kind of block.", GM, about=[kind])
    return kind


def change_city(action: Action, city: City, **values: Any) -> None:
    """Pass only the values that change."""
    if not values:
        raise RuleError(NOTHING_CHANGED)
    if "name" in values:
        others = City.objects.filter(campaign=action.campaign)
        _rename(action, city, values["name"], others, "There is already a place")
    if "is_town" in values:
        city.is_town = values["is_town"]
        city.save(update_fields=["is_town"])
        action.tell("city", f"{city} is now a {city.noun}.", GM, about=[city])


def change_neighborhood(
    action: Action,
    place: Neighborhood,
    connect: Collection[Neighborhood] = (),
    disconnect: Collection[Neighborhood] = (),
    **values: Any,
) -> None:
    """Pass only the values that change."""
    if not (values or connect or disconnect):
        raise RuleError(NOTHING_CHANGED)
    if "name" in values:
        others = place.city.neighborhoods.all()
        _rename(action, place, values.pop("name"), others, f"{place.city} already has a neighborhood")
    if connect:
        place.connections.add(*connect)
        names = listed(other.name for other in connect)
        action.tell("city", f"A street now leads from {place.name} to {names}.", GM, about=[place.city])
    if disconnect:
        place.connections.remove(*disconnect)
        names = listed(other.name for other in disconnect)
        action.tell("city", f"No street leads from {place.name} to {names} any more.", GM, about=[place.city])
    places.change(action, place, **values)


def change_block(action: Action, block: Block, **values: Any) -> None:
    """Pass only the values that change."""
    if not values:
        raise RuleError(NOTHING_CHANGED)
    target = values.pop("neighborhood", block.neighborhood)
    name = values.pop("name", block.name)
    if name != block.name or target != block.neighborhood:
        _require_free(name, target.blocks.exclude(pk=block.pk), f"{target.name} already has a block")
    if name != block.name:
        action.tell("city", f"{block} is now called {name}.", GM, about=[block])
        block.name = name
    if target != block.neighborhood:
        _move(action, block, target)
    for column, value in values.items():
        setattr(block, column, value)
    block.save(update_fields=["name", "neighborhood", *values])
    if values:
        changes = "; ".join(_in_words(action, block, column) for column in values)
        action.tell("city", f"{block}: {changes}.", GM, about=[block])
    elif not action.lines:
        raise RuleError(NOTHING_CHANGED)


def _in_words(action: Action, block: Block, column: str) -> str:
    match column:
        case "kind":
            return f"its kind is now {block.kind}"
        case "price":
            return f"a day here now costs {action.coins(block.entry_price)}"
        case "benefit":
            return f"its own benefit is now {block.benefit or 'none'}"
        case "stillroom":
            return "it now has a stillroom" if block.stillroom else "it has no stillroom now"
        case _:
            return "it is now fit for care" if block.care else "it is no longer fit for care"


def _move(action: Action, block: Block, target: Neighborhood) -> None:
    """Whoever is inside goes along. The caller saves the block."""
    inside = Whereabouts.objects.filter(block=block)
    is_the_partys = inside.of_the_party().exists() or Stay.objects.filter(block=block).of_the_party().exists()
    if is_the_partys and not target.revealed:
        raise RuleError(
            f"The party is in {block} or has plans there, and does not know {target.name}. Reveal that first.",
            "neighborhood",
        )
    block.neighborhood = target
    inside.update(neighborhood=target)
    action.tell("city", f"{block} now lies in {target.name}.", GM, about=[block, target])


def _rename(action: Action, place: Place, name: str, among: models.QuerySet[Any], refusal: str) -> None:
    _require_free(name, among.exclude(pk=place.pk), refusal)
    action.tell("city", f"{place.name} is now called {name}.", GM, about=[place])
    place.name = name
    place.save(update_fields=["name"])


def _require_free(name: str, others: models.QuerySet[Any], refusal: str, field: str = "name") -> None:
    """Whatever the case, as a link or a spreadsheet would take it."""
    for taken in others.values_list("name", flat=True):
        if taken.casefold() == name.casefold():
            raise RuleError(f"{refusal} called {taken}.", field)
