"""A character's sheet, in three tabs. With no character in the URL, it is the player's first who is still in play."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log import queries as log_queries
from campaigns.models import Line
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from characters.models import Career, Character, Faction, Item, Miracle, Skill, Style
from characters.queries import lookups, sheets
from journal.queries.mentions import mentions
from rulebook.health import State
from rulebook.ranks import APTITUDES
from screens.queries import history, waiting

HISTORY_LINES = 40


@prepared
def _own(viewer: Viewer, also: int) -> QuerySet[Character]:
    return Character.objects.open_to(viewer).filter(Q(is_npc=False) | Q(pk=also)).order_by("status", "pk").with_stats()


@prepared
def _all_skills(viewer: Viewer) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign=viewer.campaign).only("name", "aptitude")


@prepared
def _careers(character: int) -> QuerySet[Career]:
    return Career.objects.filter(character=character).select_related("trade")


@prepared
def _memberships(character: int) -> QuerySet[Faction]:
    return Faction.objects.filter(members=character)


@prepared
def _styles(character: int) -> QuerySet[Style]:
    return Style.objects.filter(fighters=character)


@prepared
def _retainers(employer: int) -> "QuerySet[Character, tuple[int, str]]":
    return Character.objects.filter(service__employer=employer).active().values_list("pk", "name")


@prepared
def _items(owner: int) -> QuerySet[Item]:
    return Item.objects.filter(owner=owner).select_related("weapon", "armour")


@member_page
def skills(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return render(request, viewer, pk, "skills")


@member_page
def gear(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    return render(request, viewer, pk, "gear")


@member_page
def story(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    return render(request, viewer, pk, "story")


def render(request: HttpRequest, viewer: Viewer, pk: int | None, tab: str) -> HttpResponse:
    own = [lookups.character(viewer, pk or 0)] if viewer.is_gm else _own(viewer, pk or 0)
    character = min((row for row in own if pk in (None, row.pk)), key=_is_played_out, default=None)
    if not character:
        if pk is not None:
            raise Http404
        return page(request, viewer, "play/no_character.html")
    return page(
        request,
        viewer,
        f"play/sheet_{tab}.html",
        character=character,
        own=own,
        needs_successor=not viewer.is_gm and all(_is_played_out(row) for row in own if not row.is_npc),
        body=character.body(viewer.house),
        waiting=None if viewer.is_gm else waiting.pending_for(viewer, own),
        **TABS[tab](request, viewer, character),
    )


def _is_played_out(character: Character) -> bool:
    return character.state is State.DEAD or character.status == Character.Status.RETIRED


def _skills(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    memberships = _memberships(character.pk)
    works_miracles = memberships and character.notches_as(Skill.Role.THAUMATURGE)
    return {
        "careers": _careers(character.pk),
        "retainers": _retainers(character.pk),
        "memberships": memberships,
        "styles": _styles(character.pk),
        "miracles": Miracle.objects.filter(faith__in=memberships) if works_miracles else [],
        "items": _items(character.pk),
        "log": None if viewer.is_gm else log_queries.latest(Line.objects.seen_by(viewer.member), 5),
        "skills": sheets.skills_of(character, _all_skills(viewer), viewer.house),
        "aptitudes": [(name, getattr(character, name)) for name in APTITUDES],
        "health": character.full_health(viewer.house),
        "speed": character.speed(viewer.house),
    }


def _gear(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    items = Item.objects.filter(campaign=viewer.campaign).select_related("weapon__skill", "armour")
    return {"items": items.filter(owner=character), "stash": items.filter(owner=None)}


def _story(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    lines = history.lines_about(character, viewer)
    return {
        "log": log_queries.latest(lines, HISTORY_LINES, asked_number(request, "before")),
        "mentions": mentions(viewer, f"character:{character.pk}", character.name),
    }


TABS = {"skills": _skills, "gear": _gear, "story": _story}
