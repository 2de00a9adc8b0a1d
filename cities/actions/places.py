"""What changes about a city in play, and who is where."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.template.defaultfilters import pluralize

from campaigns.log.action import EVERYONE, GM, Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from characters.models import Character, Faction
from characters.queries.audiences import openly
from characters.queries.names import listed
from cities.models import Block, City, Neighborhood, Stay, Whereabouts
from rulebook.errors import RuleError

Place = City | Neighborhood | Block


def _with_surroundings(place: Place) -> list[Place]:
    """A place, and those that it lies in."""
    if isinstance(place, Block):
        return [place, place.neighborhood, place.neighborhood.city]
    if isinstance(place, Neighborhood):
        return [place, place.city]
    return [place]


def _is_known(place: Place) -> bool:
    return all(level.revealed for level in _with_surroundings(place))


def _audience(place: Neighborhood, faction: Faction | None = None) -> Audience:
    """Who may hear news of a neighborhood, or of what a faction does there."""
    if not _is_known(place) or (faction and faction.secret):
        return GM
    return EVERYONE


def _make_known(action: Action, place: Place) -> None:
    if not _is_known(place):
        action.mark_as_reveal()
    for level in _with_surroundings(place):
        level.revealed = True
        level.save(update_fields=["revealed"])


def set_revealed(action: Action, place: Place, revealed: bool) -> None:
    if revealed:
        _reveal(action, place)
    else:
        _hide(action, place)


def _reveal(action: Action, place: Place) -> None:
    levels = _with_surroundings(place)
    news = ", in ".join(level.name for level in levels if not level.revealed)
    _make_known(action, place)
    learned = Fact(Happened.LEARNED_OF, Named.of(place, place.name))
    action.tell("city", f"The party now knows {news or place.name}.", EVERYONE, about=levels, facts=[learned])


def _hide(action: Action, place: Place) -> None:
    _require_nobody_relies_on(place)
    place.revealed = False
    place.save(update_fields=["revealed"])
    action.tell("city", f"{place} is hidden from the players.", GM, about=[place])


def _require_nobody_relies_on(place: Place) -> None:
    """A place cannot be hidden while the party is there, or has it in a plan."""
    present = Whereabouts.objects.filter(campaign_id=place.campaign_id).of_the_party()
    for where in present.exclude(neighborhood=None).select_related("character", "neighborhood__city", "block"):
        if where.neighborhood and place in [where.block, *_with_surroundings(where.neighborhood)]:
            raise RuleError(f"{where.character} is there, and would know it. Move them first.")
    planned = Stay.objects.filter(campaign_id=place.campaign_id).of_the_party()
    for stay in planned.select_related("activity__character", "block__neighborhood__city"):
        if place in _with_surroundings(stay.block):
            raise RuleError(f"{stay.activity} is there, so its player would know it. Drop the plan first.")


def set_holder_angered(action: Action, place: Neighborhood, angered: bool) -> None:
    if not place.faction:
        raise RuleError(f"Nobody holds {place}.")
    set_angered(action, place.faction, angered, place)


def set_angered(action: Action, faction: Faction, angered: bool, where: Neighborhood | None = None) -> None:
    """`where` is the neighborhood on whose page it is done, if it is not on the faction's own."""
    faction.angered = angered
    faction.save(update_fields=["angered"])
    text = f"The party has made peace with {faction}."
    if angered:
        text = f"{faction} is now hostile to the party, so its neighborhoods are dangerous to cross."
    if where:
        action.tell("city", text, _audience(where, faction), about=[faction, where.city])
    else:
        action.tell("city", text, GM if faction.secret else EVERYONE, about=[faction])


def change(action: Action, place: Neighborhood, **values: Any) -> None:
    """Who holds a neighborhood, and the party's safe passage. Pass only the values that change."""
    for column, value in values.items():
        setattr(place, column, value)
    place.save(update_fields=values)
    if "faction" in values or "chapter" in values:
        text = f"{place} is now held by {place.faction or 'nobody'}."
        if place.faction and place.chapter:
            text = f"{place} is now held by {place.faction} ({place.chapter})."
        action.tell("city", text, _audience(place, place.faction), about=[place.city])
    if "safe_passage" in values:
        if place.safe_passage:
            text = f"The party has a safe passage through {place}: {place.safe_passage}."
        else:
            text = f"The party loses its safe passage through {place}."
        action.tell("city", text, _audience(place), about=[place.city])


def put(action: Action, character: Character, destination: Whereabouts) -> Whereabouts:
    """Give a character a copy of an unsaved `destination`, without a word in the log.

    A place that a player's character goes to is no longer a secret.
    """
    place = destination.block or destination.neighborhood
    if place and character.is_players:
        _make_known(action, place)
    columns = ("neighborhood", "block", "elsewhere", "crowded", "arrives_on")
    values = {column: getattr(destination, column) for column in columns}
    where, _ = Whereabouts.objects.update_or_create(campaign=action.campaign, character=character, defaults=values)
    return where


def travel(
    action: Action,
    who: Sequence[Character],
    days: int,
    neighborhood: Neighborhood | None = None,
    elsewhere: str = "",
    crowded: bool = False,
) -> None:
    """To a neighborhood, or else to a place outside any city."""
    destination = Whereabouts(neighborhood=neighborhood, elsewhere=elsewhere, crowded=crowded)
    if days:
        destination.arrives_on = action.today + days
    send(action, who, destination)


def send(action: Action, who: Sequence[Character], destination: Whereabouts) -> None:
    """Put them at an unsaved `destination`, and say so. Retainers go with their employer."""
    place = destination.block or destination.neighborhood
    for retainer in Character.objects.filter(service__employer__in=who).active().living():
        put(action, retainer, destination)
    groups: dict[Audience, list[Character]] = defaultdict(list)
    for character in who:
        groups[openly(character)].append(character)
    for audience, group in groups.items():
        for character in group:
            put(action, character, destination)
        if place and not _is_known(place):
            action.tell("travel", _journey(action, group, destination), GM, about=group)
        else:
            facts = _facts_of_journey(action, group, destination)
            action.tell("travel", _journey(action, group, destination), audience, about=group, facts=facts)


def _facts_of_journey(action: Action, group: list[Character], destination: Whereabouts) -> list[Fact]:
    """Where NPCs go is not the party's story."""
    if all(character.is_npc for character in group):
        return []
    where = Named(destination.elsewhere)
    if place := destination.block or destination.neighborhood:
        where = Named.of(place, place.name)
    days = (destination.arrives_on or action.today) - action.today
    return [Fact(Happened.WENT, where, amount=days)]


def _journey(action: Action, group: list[Character], destination: Whereabouts) -> str:
    if destination.arrives_on:
        verb = pluralize(group, "sets,set")
        arrival = action.date(destination.arrives_on)
        return f"{listed(group)} {verb} out for {destination.place}, to arrive on {arrival}."
    if destination.block:
        return f"{listed(group)} {pluralize(group, 'enters,enter')} {destination.block}, in {destination.place}."
    return f"{listed(group)} {pluralize(group, 'is,are')} now at {destination.place}."
