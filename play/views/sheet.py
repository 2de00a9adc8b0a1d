"""A character's sheet, in three tabs. With no character in the URL, it is the player's first."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import reading
from campaigns.access import member_page
from campaigns.fields import asked_number
from campaigns.models import Line
from campaigns.replies import page
from campaigns.viewer import Viewer
from characters import sheets
from characters.models import Character, Item, Miracle, Skill
from characters.views import lookups
from play import waiting
from play.models import Page
from rulebook.ranks import APTITUDES

HISTORY_LINES = 40
LATELY_LINES = 5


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
    if viewer.is_gm:
        own = [lookups.character(viewer, pk or 0)]
    else:
        own = list(
            Character.objects.open_to(viewer).filter(Q(is_npc=False) | Q(pk=pk)).order_by("status", "pk").whole()
        )
    character = next((one for one in own if pk in (None, one.pk)), None)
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
        body=character.body(viewer.house),
        waiting=None if viewer.is_gm else waiting.on(viewer, own),
        **TABS[tab](request, viewer, character),
    )


def _skills(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    memberships = list(character.memberships.all())
    works_miracles = memberships and character.notches_as(Skill.Role.THAUMATURGE)
    return {
        "careers": character.careers.select_related("trade"),
        "retainers": Character.objects.filter(service__employer=character).active().values_list("pk", "name"),
        "memberships": memberships,
        "styles": character.styles.all(),
        "miracles": Miracle.objects.filter(faith__in=memberships) if works_miracles else [],
        "items": character.items.select_related("weapon", "armour"),
        "log": None if viewer.is_gm else reading.latest(Line.objects.seen_by(viewer.member), LATELY_LINES),
        "skills": sheets.skills_of(character, Skill.objects.filter(campaign=viewer.campaign), viewer.house),
        "aptitudes": [(name, getattr(character, name)) for name in APTITUDES],
        "health": character.full_health(viewer.house),
        "speed": character.speed(viewer.house),
    }


def _gear(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    items = Item.objects.filter(campaign=viewer.campaign).select_related("weapon__skill", "armour")
    return {"items": items.filter(owner=character), "stash": items.filter(owner=None)}


def _story(request: HttpRequest, viewer: Viewer, character: Character) -> dict[str, Any]:
    lines = Line.objects.seen_by(viewer.member).about(character)
    return {
        "log": reading.latest(lines, HISTORY_LINES, asked_number(request, "before")),
        "mentions": Page.objects.mentioning(viewer, f"character:{character.pk}", character.name),
    }


TABS = {"skills": _skills, "gear": _gear, "story": _story}
