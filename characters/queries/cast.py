"""The GM's cast: everyone in the campaign, in groups that are filtered and paged."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from django.core.paginator import Page, Paginator
from django.db.models import Case, Count, F, Q, When, prefetch_related_objects

from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.models import Character, Injury
from characters.models.querysets import CharacterQuerySet

ROWS_ON_A_PAGE = 20


class Show(StrEnum):
    """A filter, as it stands in the address."""

    EVERYONE = ""
    PARTY = "party"
    RETAINERS = "retainers"
    KNOWN = "known"
    HIDDEN = "hidden"
    GONE = "gone"


class Group(StrEnum):
    PARTY = "party"
    RETAINERS = "retainers"
    NAMED = "named"
    GOONS = "goons"


TITLES = {
    Group.PARTY: "Party",
    Group.RETAINERS: "Retainers",
    Group.NAMED: "Named people",
    Group.GOONS: "Goons and monsters",
}
MEMBERS = {
    Group.PARTY: Q(is_npc=False),
    Group.RETAINERS: Q(is_npc=True, service__with_the_party=True),
    Group.NAMED: Q(is_npc=True, is_goon=False) & ~Q(service__with_the_party=True),
    Group.GOONS: Q(is_npc=True, is_goon=True) & ~Q(service__with_the_party=True),
}
GROUPS_SHOWN = {
    Show.EVERYONE: list(Group),
    Show.PARTY: [Group.PARTY],
    Show.RETAINERS: [Group.RETAINERS],
    Show.KNOWN: [Group.NAMED, Group.GOONS],
    Show.HIDDEN: [Group.NAMED, Group.GOONS],
    Show.GONE: list(Group),
}


@dataclass(frozen=True)
class Listed:
    """One page of a group."""

    page: Page[int]
    characters: list[Character]


def listing(viewer: Viewer, show: Show, name: str, page_numbers: Mapping[Group, int]) -> dict[Group, Listed]:
    """The groups that the filter can leave anyone in. Only ids are paged, so the database sorts no whole rows."""
    everyone = Character.objects.open_to(viewer).exclude(status=Character.Status.APPLICANT)
    is_gone = is_dead_or_retired(viewer)
    wanted = _filtered(everyone, show, is_gone).with_in_name(name)
    if not show and not name:  # Squads are listed then, and stand for their members. A named NPC is listed too.
        wanted = wanted.filter(Q(squad=None) | MEMBERS[Group.NAMED])
    pages = {}
    for group in GROUPS_SHOWN[show]:
        ids = _members(wanted, group, is_gone).values_list("pk", flat=True)
        pages[group] = Paginator(ids, ROWS_ON_A_PAGE).get_page(page_numbers[group])

    loaded = everyone.with_stats().in_bulk([pk for page in pages.values() for pk in page])
    prefetch_related_objects(list(loaded.values()), "careers__trade", "service__employer")
    # Someone may have been deleted since the ids were read.
    return {group: Listed(page, [loaded[pk] for pk in page if pk in loaded]) for group, page in pages.items()}


def is_dead_or_retired(viewer: Viewer) -> Q:
    """`Character.state` in SQL: the dead have a fatal injury, or more injuries than they can bear."""
    injuries = Injury.objects.filter(campaign=viewer.campaign).order_by()
    counted = injuries.values("character", "character__max_injuries").annotate(taken=Count("pk"))
    too_many = counted.filter(taken__gt=F("character__max_injuries")).values("character")
    fatal = injuries.filter(fatal=True).values("character")
    return Q(status=Character.Status.RETIRED) | Q(pk__in=too_many) | Q(pk__in=fatal)


def _filtered(characters: CharacterQuerySet, show: Show, is_gone: Q) -> CharacterQuerySet:
    if show is Show.KNOWN:
        return characters.filter(hidden=False)
    if show is Show.HIDDEN:
        return characters.filter(hidden=True)
    if show is Show.GONE:
        return characters.filter(is_gone)
    return characters


def _members(characters: CharacterQuerySet, group: Group, is_gone: Q) -> CharacterQuerySet:
    """The dead and the retired come last. NPCs go from the newest, since those are the likeliest to be wanted."""
    gone_last = Case(When(is_gone, then=1), default=0)
    members = characters.filter(MEMBERS[group])
    if group is Group.PARTY:
        return members.order_by(gone_last, NameOrder("name"), "pk")
    if group is Group.RETAINERS:
        return members.order_by(gone_last, "service__employer_id", "pk")
    return members.order_by(gone_last, "-pk")


def known_to_players(viewer: Viewer) -> CharacterQuerySet:
    """Nothing is loaded but what a portrait, a name and a calling need."""
    known = Character.objects.filter(campaign=viewer.campaign, hidden=False).npcs()
    return known.only("name", "calling", "plain_name", "colour", "hidden", "is_npc", "campaign", "picture")


def group_of(character: Character) -> Group:
    if not character.is_npc:
        return Group.PARTY
    if character.is_players:
        return Group.RETAINERS
    if character.is_goon:
        return Group.GOONS
    return Group.NAMED
