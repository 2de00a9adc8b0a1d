"""A character's sheet, in three tabs. With no character in the URL, it is the player's first who is still in play."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.live.regions import Context
from campaigns.log import queries as log_queries
from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from characters.queries import lookups
from journal.queries.mentions import mentions
from screens.queries import history
from screens.queries.sheets import Sheet, sheet_among, usable_ids
from screens.regions import scene
from screens.regions import sheet as regions
from screens.regions.last_time import last_time
from screens.regions.lately import lately

HISTORY_LINES = 40

Tab = Callable[[HttpRequest, Viewer, Sheet], Context]


@member_page
def main(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return main_page(request, viewer, pk)


@member_page
def gear(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    return _sheet_page(request, viewer, pk, "screens/sheet_gear.html", _gear_tab)


@member_page
def story(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    return _sheet_page(request, viewer, pk, "screens/sheet_story.html", _story_tab)


def main_page(request: HttpRequest, viewer: Viewer, pk: int | None) -> HttpResponse:
    return _sheet_page(request, viewer, pk, "screens/sheet_main.html", _main_tab)


def _sheet_page(request: HttpRequest, viewer: Viewer, pk: int | None, template: str, tab: Tab) -> HttpResponse:
    usable = usable_ids(viewer, pk)
    character_ids = tuple(character_id for character_id, is_npc in usable.items() if not is_npc or character_id == pk)
    sheet = sheet_among(viewer, character_ids, pk)
    if not sheet:
        if pk is not None:
            raise Http404
        return page(request, viewer, "screens/no_character.html")
    context = {
        "sheet": sheet,
        "head": regions.head(viewer, character_ids, sheet.character_id),
        "controls": regions.controls(viewer, character_ids, sheet.character_id),
        "notices": regions.notices(viewer, character_ids, sheet.character_id),
    }
    if not viewer.is_gm:
        context["waiting"] = regions.waiting_on_player(viewer, character_ids, sheet.character_id, tuple(usable))
        context["under_way"] = regions.under_way(viewer, character_ids, tuple(usable))
    return page(request, viewer, template, **context, **tab(request, viewer, sheet))


def _main_tab(request: HttpRequest, viewer: Viewer, sheet: Sheet) -> Context:
    character_ids, pk = sheet.character_ids, sheet.character_id
    context = {
        "conditions": regions.conditions(viewer, character_ids, pk),
        "abilities": regions.abilities(viewer, character_ids, pk),
        "skills": regions.skills(viewer, character_ids, pk),
        "body": regions.body(viewer, character_ids, pk),
        "life": regions.life(viewer, character_ids, pk),
        "retainers": regions.retainers(viewer, regions.retainer_ids(viewer, pk)),
        "for_print": regions.for_print(viewer, character_ids, pk),
        "printed_notes": regions.printed_notes(viewer, character_ids, pk),
    }
    if viewer.is_gm:
        context["origin"] = regions.origin(viewer, character_ids, pk)
    else:
        context["last_time"] = last_time(request, viewer)
        context["lately"] = lately(viewer)
        context["scene"] = scene.on_the_sheet(viewer, pk)
    return context


def _gear_tab(request: HttpRequest, viewer: Viewer, sheet: Sheet) -> Context:
    return {
        "gear": regions.gear(viewer, sheet.character_ids, sheet.character_id),
        "stash": regions.stash(viewer, sheet.character_ids, sheet.character_id),
    }


def _story_tab(request: HttpRequest, viewer: Viewer, sheet: Sheet) -> Context:
    character = lookups.character(viewer, sheet.character_id)
    lines = history.lines_about(character, viewer)
    return {
        "character": character,
        "log": log_queries.latest(lines, HISTORY_LINES, asked_number(request, "before")),
        "mentions": mentions(viewer, f"character:{character.pk}", character.name),
    }
