"""Deleting a place, with all that lies in it."""

from django.db.models import Q
from django.template.defaultfilters import pluralize

from campaigns.log.action import GM, Action
from characters.queries.names import listed
from cities.actions.places import Place
from cities.models import Block, City, Home, Neighborhood, Stay, Whereabouts
from cities.models.places import BlockQuerySet
from rulebook.errors import RuleError

MOST_NAMED = 5


def delete(action: Action, place: Place) -> None:
    blocks = _blocks_of(place)
    _clear_of_people(place)
    if stay := Stay.objects.filter(block__in=blocks).select_related("activity__character", "block").first():
        raise RuleError(f"{stay.activity} is at {stay.block}. Drop the plan first.")
    text = f"{place.name} is deleted."
    if not isinstance(place, Block) and (count := blocks.count()):
        text = f"{place.name} is deleted, with its {count} block{pluralize(count)}."
    if homeless := list(Home.objects.filter(block__in=blocks).values_list("character__name", flat=True)):
        text += f" {_some_of(homeless)} now {pluralize(homeless, 'has,have')} no home."
    action.tell("city", text, GM, about=[place])
    place.delete()


def _blocks_of(place: Place) -> BlockQuerySet:
    if isinstance(place, City):
        return Block.objects.filter(neighborhood__city=place)
    if isinstance(place, Neighborhood):
        return Block.objects.filter(neighborhood=place)
    return Block.objects.filter(pk=place.pk)


def _clear_of_people(place: Place) -> None:
    """Whoever is in play must be moved first. The dead and the retired cannot be, so they just lose their place."""
    rows = Whereabouts.objects.filter(_within(place))
    if names := [row.character.name for row in rows.select_related("character") if row.character.in_play]:
        raise RuleError(f"{_some_of(names)} {pluralize(names, 'is,are')} there, or on the way. Move them first.")
    if not isinstance(place, Block):
        rows.delete()


def _within(place: Place) -> Q:
    if isinstance(place, City):
        return Q(neighborhood__city=place)
    if isinstance(place, Neighborhood):
        return Q(neighborhood=place)
    return Q(block=place)


def _some_of(names: list[str]) -> str:
    if len(names) <= MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"])
