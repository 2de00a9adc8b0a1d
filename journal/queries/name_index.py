"""Everything with a name that a viewer may know of. Search, links, suggestions and mentions all start from this."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Armour, Character, CreatureKind, Faction, Skill, Style, Trade, Weapon
from cities.models import Block, City, Neighborhood
from downtime.models import Occasion
from herblore.models import Herb
from herblore.queries import herbal
from journal.models import Page

LINKED: dict[str, Any] = {
    "page": Page,
    "character": Character,
    "city": City,
    "neighborhood": Neighborhood,
    "block": Block,
    "faction": Faction,
    "herb": Herb,
    "creature": CreatureKind,
}
"""The kinds that `[[Name]]` can mean. Of two with one name, the earlier kind is meant."""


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


class NameIndex:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.url = cache(self._url)

    @cached_property
    def linkable(self) -> list[Thing]:
        """In the order of `LINKED`."""
        herbs = Herb.objects.filter(campaign=self.viewer.campaign).values_list("pk", "name")
        found = [*self._pages(), *self._characters(), *self._places(), *self._factions()]
        return [*found, *(Thing("herb", pk, name) for pk, name in herbs), *self._creatures()]

    @cached_property
    def by_key(self) -> dict[str, Thing]:
        """With what only search needs too, which takes longer to load."""
        return {thing.key: thing for thing in (*self.linkable, *self._herbs_with_effects(), *self._rules_and_events())}

    @cached_property
    def linkable_keys(self) -> set[str]:
        return {thing.key for thing in self.linkable}

    @cached_property
    def public_keys(self) -> set[str]:
        return {thing.key for thing in self.linkable if thing.is_public}

    def _url(self, thing: Thing) -> str:
        is_about = thing.kind in LINKED and thing.kind != "page"
        return self.viewer.url("about", thing.kind, thing.pk) if is_about else self.viewer.url(*thing.home)

    def _pages(self) -> Iterator[Thing]:
        """Without their text, which is searched in the database."""
        for pk, title, audience in Page.objects.seen_by(self.viewer).values_list("pk", "title", "audience"):
            yield Thing("page", pk, title, home=("page", pk), is_public=audience == Page.Audience.ALL)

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

    def _creatures(self) -> Iterator[Thing]:
        """Of a known kind, players get the name alone."""
        kinds = CreatureKind.objects.filter(campaign=self.viewer.campaign)
        if self.viewer.is_gm:
            for kind in kinds:
                text = _joined(kind.description, kind.attack)
                yield Thing("creature", kind.pk, kind.name, text, ("bestiary",), kind.known)
        else:
            for pk, name in kinds.filter(known=True).values_list("pk", "name"):
                yield Thing("creature", pk, name)

    def _factions(self) -> Iterator[Thing]:
        viewer, ours = self.viewer, Q(campaign=self.viewer.campaign)
        mine = Character.objects.open_to(viewer)
        factions = Faction.objects.filter(ours if viewer.is_gm else ours & (Q(secret=False) | Q(members__in=mine)))
        for faction in factions.distinct():
            yield Thing("faction", faction.pk, faction.name, faction.description, is_public=not faction.secret)

    def _herbs_with_effects(self) -> Iterator[Thing]:
        viewer, mine = self.viewer, Character.objects.open_to(self.viewer)
        knows_lore = viewer.is_gm or any(map(herbal.knows_lore, mine.party().with_stats()))
        for herb in herbal.herbs(viewer.campaign.pk, with_hidden=knows_lore):
            effects = ", ".join(effect.name for effect in herb.effects.all())
            yield Thing("herb", herb.pk, herb.name, _joined(herb.description, effects), ("herbs",))

    def _rules_and_events(self) -> Iterator[Thing]:
        viewer, ours = self.viewer, Q(campaign=self.viewer.campaign)
        for model in (Skill, Trade, Weapon, Armour, Style):
            for row in model.objects.filter(ours):
                text = _joined(row.description, getattr(row, "other_names", ""), getattr(row, "benefit", ""))
                yield Thing(str(model._meta.verbose_name), row.pk, row.name, text, ("rules",))
        for occasion in Occasion.objects.filter(ours if viewer.is_gm else ours & Q(secret=False)):
            yield Thing("event", occasion.pk, occasion.title, str(viewer.date(occasion.day)), ("calendar",))


def every_name(campaign: Campaign) -> list[Thing]:
    """All that can be linked, whoever knows of it. This tells a hidden target from none at all."""
    found = []
    for kind, model in LINKED.items():
        names = model.objects.filter(campaign=campaign).values_list("pk", "title" if model is Page else "name")
        found += [Thing(kind, pk, name, is_public=False) for pk, name in names.order_by()]
    lettered = Character.objects.filter(campaign=campaign, hidden=True).exclude(plain_name="").order_by()
    found += [Thing("namesake", pk, name, is_public=False) for pk, name in lettered.values_list("pk", "plain_name")]
    return found
