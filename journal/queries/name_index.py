"""Everything with a name that a viewer may know of. Search, links, suggestions and mentions all start from this.

Each kind is loaded when it is first needed, and is cached until an action writes to a table that it was read from.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from campaigns.live.caching import cached
from campaigns.live.tokens import rows_but_for_damage
from campaigns.models import Member
from campaigns.viewer import Viewer
from characters.models import Armour, Character, CreatureKind, Faction, Weapon
from cities.models import Block, City, Neighborhood
from combat.models import Fight
from herblore.models import Herb
from journal.models import Page
from journal.queries.listing import Listing, NamedThing
from journal.queries.name_lookup import NameLookup
from journal.queries.page_names import page_names
from journal.queries.sources import SOURCES
from threads.models import Thread
from wares.models import Good

LINKED: dict[str, Any] = {
    "page": Page,
    "character": Character,
    "city": City,
    "neighborhood": Neighborhood,
    "block": Block,
    "faction": Faction,
    "herb": Herb,
    "creature": CreatureKind,
    "good": Good,
    "weapon": Weapon,
    "armour": Armour,
    "thread": Thread,
    "fight": Fight,
}
"""The kinds that `[[Name]]` can mean. Of two with one name, the earlier kind is meant."""
ONLY_SEARCHED = ("skill", "trade", "style", "condition", "event", "evening", "squad")
NAMESAKE = "namesake"
"""The kind under which a hidden "Guard B" is also listed as "Guard"."""


class NameIndex(NameLookup):
    """What one viewer knows of."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(LINKED, self._load)
        self.viewer = viewer
        self.url = cache(self._url)

    def as_known_to(self, player: Member) -> "NameIndex":
        return NameIndex(self.viewer.in_the_seat_of(player))

    def home_url(self, thing: NamedThing) -> str:
        """Empty if the viewer has no page where it lives."""
        if not thing.home_route:
            return ""
        address = self.viewer.url(thing.home_route, thing.home_id)
        if thing.kind in ("neighborhood", "block"):  # Their city's page shows one place at a time.
            address += f"?{thing.kind}={thing.pk}"
        return address

    def _url(self, thing: NamedThing) -> str:
        if has_about_page(thing.kind) and thing.home_route != "city":  # A place's page is part of its city's.
            return self.viewer.url("about", thing.kind, thing.pk)
        return self.home_url(thing)

    def _load(self, kind: str) -> Listing:
        if not self.viewer.may_cache:
            return _listing_from(self.viewer, kind)
        return cached(SOURCES[kind].reads)(_listing_from)(self.viewer, kind)


def has_about_page(kind: str) -> bool:
    return kind in LINKED and kind not in ("page", "fight")


def name_column(kind: str) -> str:
    if kind == "page":
        return "title"
    return "name"


def every_name(viewer: Viewer) -> NameLookup:
    """All that can be linked in the viewer's campaign, whoever knows of it. This tells a hidden target from none."""

    def load(kind: str) -> Listing:
        if kind == NAMESAKE:
            return _hidden_namesakes(viewer)
        return cached(SOURCES[kind].reads, shared=True)(_all_names_of)(viewer, kind)

    return NameLookup([*LINKED, NAMESAKE], load)


def lookup_among(things: Iterable[NamedThing]) -> NameLookup:
    listed = list(things)
    kinds = [kind for kind in LINKED if any(thing.kind == kind for thing in listed)]
    return NameLookup(kinds, lambda kind: Listing(kind, [thing for thing in listed if thing.kind == kind]))


def _listing_from(viewer: Viewer, kind: str) -> Listing:
    source = SOURCES[kind]
    return Listing(source.kind, source.load(viewer))


def _all_names_of(viewer: Viewer, kind: str) -> Listing:
    if kind == "page":
        return Listing(kind, page_names(Page.objects.filter(campaign=viewer.campaign), with_secrets=True))
    names = LINKED[kind].objects.filter(campaign=viewer.campaign).order_by().values_list("pk", name_column(kind))
    return Listing(kind, [NamedThing(kind, pk, name) for pk, name in names])


@cached(rows_but_for_damage(Character), shared=True)
def _hidden_namesakes(viewer: Viewer) -> Listing:
    lettered = Character.objects.filter(campaign=viewer.campaign, hidden=True).exclude(plain_name="").order_by()
    return Listing(NAMESAKE, [NamedThing(NAMESAKE, pk, name) for pk, name in lettered.values_list("pk", "plain_name")])
