"""The things of a group that a viewer knows of."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.text.alphabet import fold, name_order
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Armour, CreatureKind, Faction, Weapon
from characters.models.world import WorldThing
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED
from journal.queries.prose import part_for
from journal.queries.sources import SOURCES
from screens.queries.things.kinds import Group, crest_of
from wares.models import Good


@dataclass(frozen=True)
class Entry:
    thing: NamedThing
    picture_id: int | None
    crest: Crest | None
    figures: str
    price: int | None
    text: str
    """For the `prose_words` component."""


def known_in(viewer: Viewer, group: Group, sought: str) -> list[NamedThing]:
    """Kind by kind, those with `sought` in their names."""
    known = []
    for kind in group.kinds:
        found = [thing for thing in SOURCES[kind].load(viewer) if fold(sought) in fold(thing.name)]
        known += sorted(found, key=lambda thing: name_order(thing.name))
    return known


def entries(viewer: Viewer, things: Sequence[NamedThing]) -> list[Entry]:
    rows: dict[tuple[str, int], WorldThing] = {}
    for kind in {thing.kind for thing in things}:
        ids = [thing.pk for thing in things if thing.kind == kind]
        rows |= {(kind, row.pk): row for row in LINKED[kind].objects.filter(pk__in=ids).defer("gm_notes")}
    # One that was deleted a moment ago has no row.
    return [_entry(viewer, thing, row) for thing in things if (row := rows.get((thing.kind, thing.pk)))]


def _entry(viewer: Viewer, thing: NamedThing, row: WorldThing) -> Entry:
    text = row.description
    if isinstance(row, CreatureKind):
        text = row.lore
    price = getattr(row, "price", None)
    return Entry(thing, row.picture_id, crest_of(thing), _figures(row), price, part_for(viewer, text))


def _figures(row: WorldThing) -> str:
    """Only those that every player may read."""
    if isinstance(row, Weapon | Armour):
        return row.figures
    if isinstance(row, Good) and row.bundle > 1:
        return f"bundle of {row.bundle}"
    if isinstance(row, Faction) and row.kind != Faction.Kind.OTHER:
        return row.kind
    return ""
