"""Loads the names of the things of each kind that a viewer may know of. `descriptions` adds their texts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet

from campaigns.live.tokens import Reads, rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Armour, Character, Condition, CreatureKind, Faction, Skill, Squad, Style, Trade, Weapon
from characters.queries.ties import factions_known_to
from cities.models import Block, City, Neighborhood
from combat.models import Fight
from downtime.models import Occasion
from herblore.models import Herb
from journal.models import Evening, Page
from journal.queries.listing import NamedThing
from journal.queries.page_names import page_names
from journal.queries.publicity import public_filter, publicity
from threads.models import Thread
from wares.models import Good


@dataclass(frozen=True)
class Source:
    kind: str
    load: Callable[[Viewer], Iterator[NamedThing]]
    reads: Reads


def _public_rows(model: Any, viewer: Viewer) -> QuerySet[Any]:
    """Or all of them, for the GM."""
    found: QuerySet[Any] = model.objects.filter(campaign=viewer.campaign)
    if viewer.is_gm:
        return found
    return found.filter(public_filter(model))


def _plans_open_to(viewer: Viewer) -> QuerySet[Any]:
    if viewer.is_gm:
        return Evening.objects.filter(campaign=viewer.campaign)
    return Evening.objects.none()


KNOWN_ROWS: dict[str, Callable[[Viewer], QuerySet[Any]]] = {
    "character": Character.objects.known_to,
    "city": partial(_public_rows, City),
    "neighborhood": partial(_public_rows, Neighborhood),
    "block": partial(_public_rows, Block),
    "faction": factions_known_to,
    "herb": partial(_public_rows, Herb),
    "creature": partial(_public_rows, CreatureKind),
    "good": partial(_public_rows, Good),
    "weapon": partial(_public_rows, Weapon),
    "armour": partial(_public_rows, Armour),
    "thread": Thread.objects.seen_by,
    "fight": Fight.objects.seen_by,
    "evening": _plans_open_to,
    "skill": partial(_public_rows, Skill),
    "trade": partial(_public_rows, Trade),
    "style": partial(_public_rows, Style),
    "condition": partial(_public_rows, Condition),
}
"""The things of each kind that a viewer knows. They may read the public part of their texts."""


def _pages(viewer: Viewer) -> Iterator[NamedThing]:
    return page_names(Page.objects.seen_by(viewer), with_secrets=viewer.is_gm)


def _names(viewer: Viewer, kind: str, *columns: str) -> QuerySet[Any]:
    """Each row's id, its name, whether every player knows it, and the columns."""
    known = KNOWN_ROWS[kind](viewer)
    return known.values_list("pk", "name", publicity(known.model), *columns)


def _characters(viewer: Viewer) -> Iterator[NamedThing]:
    for pk, name, is_public, player_id in _names(viewer, "character", "player").order_by("pk"):
        if viewer.is_gm or player_id == viewer.member.pk:
            yield NamedThing("character", pk, name, home_route="sheet", home_id=pk, is_public=is_public)
        else:
            yield NamedThing("character", pk, name, is_public=is_public)


def _places(kind: str, city_column: str, reads: Reads) -> Source:
    def load(viewer: Viewer) -> Iterator[NamedThing]:
        for pk, name, is_public, city_id in _names(viewer, kind, city_column):
            yield NamedThing(kind, pk, name, home_route="city", home_id=city_id, is_public=is_public)

    return Source(kind, load, reads)


def _things(kind: str, reads: Reads, home_route: str = "") -> Source:
    def load(viewer: Viewer) -> Iterator[NamedThing]:
        for pk, name, is_public in _names(viewer, kind):
            yield NamedThing(kind, pk, name, home_route=home_route, is_public=is_public)

    return Source(kind, load, reads)


def _creatures(viewer: Viewer) -> Iterator[NamedThing]:
    home_route = ""
    if viewer.is_gm:
        home_route = "bestiary"
    for pk, name, is_public in _names(viewer, "creature"):
        yield NamedThing("creature", pk, name, home_route=home_route, is_public=is_public)


def _events(viewer: Viewer) -> Iterator[NamedThing]:
    for pk, title, day in _public_rows(Occasion, viewer).values_list("pk", "title", "day"):
        yield NamedThing("event", pk, title, str(viewer.date(day)), home_route="calendar")


def _fights(viewer: Viewer) -> Iterator[NamedThing]:
    for pk, name, is_public in _names(viewer, "fight").order_by("-pk"):
        yield NamedThing("fight", pk, name, home_route="fight", home_id=pk, is_public=is_public)


def _squads(viewer: Viewer) -> Iterator[NamedThing]:
    for pk, name in Squad.objects.open_to(viewer).values_list("pk", "name"):
        yield NamedThing("squad", pk, name, home_route="squad", home_id=pk)


def _plans(viewer: Viewer) -> Iterator[NamedThing]:
    for number, (pk, last_event) in enumerate(_plans_open_to(viewer).values_list("pk", "last_event"), start=1):
        if last_event is None:
            yield NamedThing("evening", pk, "Tonight’s plan", home_route="tonight")
        else:
            yield NamedThing("evening", pk, f"The plan of evening {number}", home_route="earlier_plan", home_id=pk)


SOURCES = {
    "page": Source("page", _pages, rows(Page, Page.readers.through)),
    "character": Source("character", _characters, rows_but_for_damage(Character)),
    "city": _places("city", "id", rows(City)),
    "neighborhood": _places("neighborhood", "city", rows(Neighborhood, City)),
    "block": _places("block", "neighborhood__city", rows(Block, Neighborhood, City)),
    "faction": _things("faction", rows(Faction, Character.memberships.through) | rows_but_for_damage(Character)),
    "herb": _things("herb", rows(Herb), home_route="herbs"),
    "creature": Source("creature", _creatures, rows(CreatureKind)),
    "good": _things("good", rows(Good)),
    "weapon": _things("weapon", rows(Weapon)),
    "armour": _things("armour", rows(Armour)),
    "thread": _things("thread", rows(Thread)),
    "fight": Source("fight", _fights, rows_but_for_damage(Fight)),
    "squad": Source("squad", _squads, rows(Squad) | rows_but_for_damage(Character)),
    "evening": Source("evening", _plans, rows(Evening)),
    "skill": _things("skill", rows(Skill), home_route="rules"),
    "trade": _things("trade", rows(Trade), home_route="rules"),
    "style": _things("style", rows(Style), home_route="rules"),
    "condition": _things("condition", rows(Condition), home_route="rules"),
    "event": Source("event", _events, rows(Occasion)),
}
