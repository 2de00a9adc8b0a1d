"""Everything with a name that a viewer may know of. Search, links, suggestions and mentions all start from this."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q

from campaigns.viewer import Viewer
from characters.models import Armour, Character, CreatureKind, Faction, Skill, Style, Trade, Weapon
from cities.models import Block, City, Neighborhood
from herblore import herbal
from play.models import Occasion, Page

LINKED = ("page", "character", "city", "neighborhood", "block", "faction", "herb", "creature")
"""The kinds that `[[Name]]` can mean. Of two with one name, the earlier kind is meant."""


_LOOK_ALIKES = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
)


def fold(text: str) -> str:
    """Without case or accents. It is done here because the two databases would each do it differently."""
    if text.isascii():
        return text.lower()
    text = text.casefold().translate(_LOOK_ALIKES)
    return "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))


@dataclass(frozen=True)
class Thing:
    kind: str
    pk: int
    name: str
    text: str = ""
    home: tuple[Any, ...] = ()
    """The route and arguments of the page where it lives, if the viewer has one."""
    is_public: bool = True

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.pk}"


def _joined(*texts: object) -> str:
    return "\n\n".join(str(text) for text in texts if text)


class Things:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        found = [*self._pages(), *self._characters(), *self._places(), *self._world()]
        self.by_key = {thing.key: thing for thing in found}

    @cached_property
    def linkable(self) -> list[Thing]:
        return sorted(
            (one for one in self.by_key.values() if one.kind in LINKED), key=lambda one: LINKED.index(one.kind)
        )

    @cached_property
    def _by_name(self) -> dict[str, Thing]:
        return {fold(one.name): one for one in reversed(self.linkable)}

    def named(self, name: str) -> Thing | None:
        return self._by_name.get(fold(" ".join(name.split())))

    def url(self, thing: Thing) -> str:
        is_about = thing.kind in LINKED and thing.kind != "page"
        return self.viewer.url("about", thing.kind, thing.pk) if is_about else self.viewer.url(*thing.home)

    def _pages(self) -> Iterator[Thing]:
        column = "text" if self.viewer.is_gm else "public_text"
        for pk, title, text, audience in Page.objects.seen_by(self.viewer).values_list(
            "pk", "title", column, "audience"
        ):
            yield Thing("page", pk, title, text, ("page", pk), audience == Page.Audience.ALL)

    def _characters(self) -> Iterator[Thing]:
        viewer, known = self.viewer, Q(hidden=False, status__in=[Character.Status.ACTIVE, Character.Status.RETIRED])
        everyone = Character.objects.filter(campaign=viewer.campaign)
        public = dict(everyone.filter(known).values_list("pk", "name"))
        columns = ["benefits", "notes", *(["alias", "gm_notes"] if viewer.is_gm else [])]
        own = {pk: rest for pk, *rest in everyone.open_to(viewer).values_list("pk", "name", *columns)}
        for pk, (name, *texts) in own.items():
            yield Thing("character", pk, name, _joined(*texts), ("sheet", pk), pk in public)
        yield from (Thing("character", pk, name) for pk, name in public.items() if pk not in own)

    def _places(self) -> Iterator[Thing]:
        viewer = self.viewer
        for city in City.objects.seen_by(viewer):
            yield Thing("city", city.pk, city.name, city.description, ("city", city.pk), city.revealed)
        for place in Neighborhood.objects.seen_by(viewer):
            text, is_known = (
                _joined(f"In {place.city}.", place.description, place.safe_passage),
                place.revealed and place.city.revealed,
            )
            yield Thing("neighborhood", place.pk, place.name, text, ("city", place.city_id), is_known)
        for block in Block.objects.seen_by(viewer):
            where = f"{block.kind}, in {block.neighborhood}."
            text = _joined(where, block.purpose, block.residents, block.benefit, viewer.is_gm and block.hooks)
            yield Thing("block", block.pk, block.name, text, ("city", block.neighborhood.city_id), block.is_known)

    def _world(self) -> Iterator[Thing]:
        viewer, ours = self.viewer, Q(campaign=self.viewer.campaign)
        mine = Character.objects.open_to(viewer)
        factions = Faction.objects.filter(ours if viewer.is_gm else ours & (Q(secret=False) | Q(members__in=mine)))
        for faction in factions.distinct():
            yield Thing("faction", faction.pk, faction.name, faction.description, is_public=not faction.secret)
        knows_lore = viewer.is_gm or any(map(herbal.knows_lore, mine.party().whole()))
        for herb in herbal.herbs(viewer.campaign.pk, with_hidden=knows_lore):
            effects = ", ".join(effect.name for effect in herb.effects.all())
            yield Thing("herb", herb.pk, herb.name, _joined(herb.description, effects), ("herbs",))
        for kind in CreatureKind.objects.filter(ours) if viewer.is_gm else ():
            yield Thing("creature", kind.pk, kind.name, _joined(kind.description, kind.attack), ("bestiary",), False)
        for model in (Skill, Trade, Weapon, Armour, Style):
            for row in model.objects.filter(ours):
                text = _joined(row.description, getattr(row, "other_names", ""), getattr(row, "benefit", ""))
                yield Thing(str(model._meta.verbose_name), row.pk, row.name, text, ("rules",))
        for occasion in Occasion.objects.filter(ours if viewer.is_gm else ours & Q(secret=False)):
            yield Thing("event", occasion.pk, occasion.title, str(viewer.date(occasion.day)), ("calendar",))
