"""What changes about a city in play, and who is where."""

from collections.abc import Sequence
from typing import Any

from campaigns.log.action import EVERYONE, GM, Action, Audience
from characters.models import Character, Faction
from characters.queries.audiences import openly
from characters.queries.names import listed
from cities.models import Block, City, Neighborhood, Stay, Whereabouts
from rulebook.errors import RuleError

Place = City | Neighborhood | Block


def _chain(place: Place) -> list[Place]:
    """A place, and those that it lies in."""
    if isinstance(place, Block):
        return [place, *_chain(place.neighborhood)]
    return [place, place.city] if isinstance(place, Neighborhood) else [place]


def _audience(*places: Place) -> Audience:
    return EVERYONE if all(one.revealed for place in places for one in _chain(place)) else GM


def make_known(place: Place) -> None:
    for one in _chain(place):
        one.revealed = True
        one.save(update_fields=["revealed"])


def set_revealed(action: Action, place: Place, revealed: bool) -> None:
    if revealed:
        new = [one.name for one in _chain(place) if not one.revealed] or [place.name]
        make_known(place)
        action.tell("city", f"The party now knows {', in '.join(new)}.", EVERYONE, about=_chain(place))
        return
    require_nobody_relies_on(place)
    place.revealed = False
    place.save(update_fields=["revealed"])
    action.tell("city", f"{place} is hidden from the players.", GM, about=[place])


def require_nobody_relies_on(place: Place) -> None:
    """A place cannot be hidden while the party is there, or has it in a plan."""
    present = Whereabouts.objects.filter(campaign_id=place.campaign_id).of_the_party()
    for where in present.exclude(neighborhood=None).select_related("character", "neighborhood__city"):
        if where.neighborhood and place in _chain(where.neighborhood):
            raise RuleError(f"{where.character} is there, and would know it. Move them first.")
    planned = Stay.objects.filter(campaign_id=place.campaign_id).of_the_party()
    for stay in planned.select_related("activity__character", "block__neighborhood__city"):
        if place in _chain(stay.block):
            raise RuleError(f"{stay.activity} is there, so its player would know it. Drop the plan first.")


def set_angered(action: Action, faction: Faction, angered: bool, where: Neighborhood) -> None:
    faction.angered = angered
    faction.save(update_fields=["angered"])
    text = f"The party has {'angered' if angered else 'made peace with'} {faction}."
    action.tell("city", text, GM if faction.secret else _audience(where), about=[faction, where.city])


def change(action: Action, place: Neighborhood, **values: Any) -> None:
    """Who holds a neighborhood, the party's safe passage and its connections."""
    if not values:
        raise RuleError("Nothing was changed.")
    if "connections" in values:
        place.connections.set(values.pop("connections"))
        action.tell("city", f"The ways into {place} change.", GM, about=[place.city])
    for column, value in values.items():
        setattr(place, column, value)
    place.save()
    if "faction" in values or "chapter" in values:
        audience = GM if place.faction and place.faction.secret else _audience(place)
        action.tell("city", f"{place} is now held by {place.faction or 'nobody'}.", audience, about=[place.city])
    if "safe_passage" in values:
        passage = (
            f"has a safe passage through {place}: {place.safe_passage}"
            if place.safe_passage
            else f"loses its safe passage through {place}"
        )
        action.tell("city", f"The party {passage}.", _audience(place), about=[place.city])


def put(action: Action, character: Character, **where: Any) -> Whereabouts:
    """Without a word in the log. A place that a player's character goes to is no longer a secret."""
    values = {"neighborhood": None, "elsewhere": "", "crowded": False, "arrives_on": None, **where}
    if values["neighborhood"] and character.is_players:
        make_known(values["neighborhood"])
    return Whereabouts.objects.update_or_create(campaign=action.campaign, character=character, defaults=values)[0]


def travel(action: Action, who: Sequence[Character], days: int, **where: Any) -> None:
    """Retainers go with their employer."""
    arrives_on = action.today + days if days else None
    for retainer in Character.objects.filter(service__employer__in=who).active().living():
        put(action, retainer, arrives_on=arrives_on, **where)
    for audience in dict.fromkeys(map(openly, who)):
        group = [one for one in who if openly(one) == audience]
        place = [put(action, one, arrives_on=arrives_on, **where) for one in group][-1].place
        names, many = listed(group), len(group) > 1
        if arrives_on:
            text = f"{names} {'set' if many else 'sets'} out for {place}, to arrive on {action.date(arrives_on)}."
        else:
            text = f"{names} {'are' if many else 'is'} now at {place}."
        is_known = not where.get("neighborhood") or _audience(where["neighborhood"]) == EVERYONE
        action.tell("travel", text, audience if is_known else GM, about=group)
