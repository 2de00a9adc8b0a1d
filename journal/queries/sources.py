"""Loads the things of each kind that a viewer may know of, with the text about them that the viewer may read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import Q

from campaigns.live.tokens import Reads, rows, rows_but_for_damage
from campaigns.viewer import Viewer
from characters.models import Armour, Character, CreatureKind, Faction, Skill, Style, Trade, Weapon
from cities.models import Block, BlockKind, City, Hook, Neighborhood
from downtime.models import Occasion
from herblore.models import Effect, Herb
from journal.models import Page
from journal.queries.listing import NamedThing
from journal.queries.page_names import page_names
from journal.queries.publicity import public_filter, public_ids
from wares.models import Good


@dataclass(frozen=True)
class Source:
    kind: str
    load: Callable[[Viewer], Iterator[NamedThing]]
    reads: Reads


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def _pages(viewer: Viewer) -> Iterator[NamedThing]:
    return page_names(Page.objects.seen_by(viewer), with_secrets=viewer.is_gm)


def _characters(viewer: Viewer) -> Iterator[NamedThing]:
    """Of those whose sheets they cannot open, players get the name alone."""
    everyone = Character.objects.filter(campaign=viewer.campaign).order_by("pk")
    public_names = dict(everyone.filter(public_filter(Character)).values_list("pk", "name"))
    columns = ["benefits", "notes"]
    if viewer.is_gm:
        columns += ["alias", "gm_notes"]
    with_sheets = set()
    for pk, name, *texts in everyone.open_to(viewer).values_list("pk", "name", *columns):
        with_sheets.add(pk)
        text = _paragraphs(*texts)
        yield NamedThing("character", pk, name, text, home_route="sheet", home_id=pk, is_public=pk in public_names)
    for pk, name in public_names.items():
        if pk not in with_sheets:
            yield NamedThing("character", pk, name, is_public=True)


def _cities(viewer: Viewer) -> Iterator[NamedThing]:
    public = public_ids(viewer.campaign, City)
    for pk, name, description in City.objects.seen_by(viewer).values_list("pk", "name", "description"):
        yield NamedThing("city", pk, name, description, home_route="city", home_id=pk, is_public=pk in public)


def _neighborhoods(viewer: Viewer) -> Iterator[NamedThing]:
    public = public_ids(viewer.campaign, Neighborhood)
    columns = ["pk", "name", "city", "city__name", "description", "safe_passage"]
    for pk, name, city_id, city, *texts in Neighborhood.objects.seen_by(viewer).values_list(*columns):
        text = _paragraphs(f"In {city}.", *texts)
        yield NamedThing("neighborhood", pk, name, text, home_route="city", home_id=city_id, is_public=pk in public)


def _blocks(viewer: Viewer) -> Iterator[NamedThing]:
    public = public_ids(viewer.campaign, Block)
    columns = ["pk", "name", "kind__name", "neighborhood__name", "neighborhood__city", "neighborhood__city__name"]
    columns += ["purpose", "residents", "benefit"]
    hooks_by_block: dict[int, list[str]] = {}
    for block_id, hook in Hook.objects.seen_by(viewer).values_list("block", "text"):
        hooks_by_block.setdefault(block_id, []).append(hook)
    for pk, name, kind, neighborhood, city_id, city, *texts in Block.objects.seen_by(viewer).values_list(*columns):
        text = _paragraphs(f"{kind}, in {neighborhood}, {city}.", *texts, *hooks_by_block.get(pk, []))
        yield NamedThing("block", pk, name, text, home_route="city", home_id=city_id, is_public=pk in public)


def _factions(viewer: Viewer) -> Iterator[NamedThing]:
    """Players know a secret faction if one of their characters belongs to it."""
    public = public_ids(viewer.campaign, Faction)
    factions = Faction.objects.filter(campaign=viewer.campaign)
    if not viewer.is_gm:
        factions = factions.filter(public_filter(Faction) | Q(members__in=Character.objects.open_to(viewer))).distinct()
    for pk, name, description in factions.values_list("pk", "name", "description"):
        yield NamedThing("faction", pk, name, description, is_public=pk in public)


def _herbs(viewer: Viewer, with_hidden_effects: bool) -> Iterator[NamedThing]:
    effects = Effect.objects.filter(campaign=viewer.campaign)
    if not with_hidden_effects:
        effects = effects.filter(hidden=False)
    names_by_herb: dict[int, list[str]] = {}
    for herb_id, name in effects.values_list("herb", "name"):
        names_by_herb.setdefault(herb_id, []).append(name)
    for pk, name, description in Herb.objects.filter(campaign=viewer.campaign).values_list("pk", "name", "description"):
        text = _paragraphs(description, ", ".join(names_by_herb.get(pk, [])))
        yield NamedThing("herb", pk, name, text, home_route="herbs", is_public=True)


def _creatures(viewer: Viewer) -> Iterator[NamedThing]:
    """Of a known kind, players get the name alone."""
    kinds = CreatureKind.objects.filter(campaign=viewer.campaign)
    if not viewer.is_gm:
        for pk, name in kinds.filter(public_filter(CreatureKind)).values_list("pk", "name"):
            yield NamedThing("creature", pk, name, is_public=True)
        return
    public = public_ids(viewer.campaign, CreatureKind)
    for pk, name, *texts in kinds.values_list("pk", "name", "description", "attack"):
        yield NamedThing("creature", pk, name, _paragraphs(*texts), home_route="bestiary", is_public=pk in public)


def _events(viewer: Viewer) -> Iterator[NamedThing]:
    occasions = Occasion.objects.filter(campaign=viewer.campaign)
    if not viewer.is_gm:
        occasions = occasions.filter(public_filter(Occasion))
    for pk, title, day in occasions.values_list("pk", "title", "day"):
        yield NamedThing("event", pk, title, str(viewer.date(day)), home_route="calendar")


def _items(model: Any) -> Source:
    kind = str(model._meta.verbose_name)

    def load(viewer: Viewer) -> Iterator[NamedThing]:
        listed = model.objects.filter(campaign=viewer.campaign).values_list("pk", "name", "description")
        for pk, name, description in listed:
            yield NamedThing(kind, pk, name, description, is_public=True)

    return Source(kind, load, rows(model))


def _on_the_rules_page(model: Any) -> Source:
    kind = str(model._meta.verbose_name)

    def load(viewer: Viewer) -> Iterator[NamedThing]:
        for row in model.objects.filter(campaign=viewer.campaign):
            text = _paragraphs(row.description, getattr(row, "other_names", ""), getattr(row, "benefit", ""))
            yield NamedThing(kind, row.pk, row.name, text, home_route="rules")

    return Source(kind, load, rows(model))


SOURCES = {
    "page": Source("page", _pages, rows(Page, Page.readers.through)),
    "character": Source("character", _characters, rows_but_for_damage(Character)),
    "city": Source("city", _cities, rows(City)),
    "neighborhood": Source("neighborhood", _neighborhoods, rows(Neighborhood, City)),
    "block": Source("block", _blocks, rows(Block, BlockKind, Hook, Neighborhood, City)),
    "faction": Source(
        "faction", _factions, rows(Faction, Character.memberships.through) | rows_but_for_damage(Character)
    ),
    "herb": Source("herb", partial(_herbs, with_hidden_effects=False), rows(Herb, Effect)),
    "herb with lore": Source("herb", partial(_herbs, with_hidden_effects=True), rows(Herb, Effect)),
    "creature": Source("creature", _creatures, rows(CreatureKind)),
    "skill": _on_the_rules_page(Skill),
    "trade": _on_the_rules_page(Trade),
    "good": _items(Good),
    "weapon": _items(Weapon),
    "armour": _items(Armour),
    "style": _on_the_rules_page(Style),
    "event": Source("event", _events, rows(Occasion)),
}
