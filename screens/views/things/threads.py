"""A thread's page, the list of them, and all that the GM does to one."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log import queries as log_queries
from campaigns.log.action import Action
from campaigns.models import Line
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.forms.npcs import HideForm
from cities.models import Hook
from journal.actions import late_links
from journal.queries import prose
from journal.queries.listing import NamedThing
from screens.actions import hook_threads
from screens.queries.things import lookups
from screens.thing_forms import NameForm
from screens.thread_forms import MoveForm, NewThreadForm, StatusForm, TrackForm
from screens.views.things.frame import thing_page
from threads import queries
from threads.actions import threads, tracks
from threads.models import Thread

ON_A_PAGE = 60
HISTORY_LINES = 20


def _thread(viewer: Viewer, pk: int) -> Thread:
    return get_object_or_404(Thread.objects.seen_by(viewer), pk=pk)


def thread(request: HttpRequest, viewer: Viewer, thing: NamedThing) -> HttpResponse:
    row = lookups.row_of(viewer, thing)
    lines = Line.objects.seen_by(viewer.member).about(row).filter(kind="thread")
    context = {
        "thread": queries.shown(viewer, row),
        "hooks": list(Hook.objects.seen_by(viewer).filter(thread=row)),
        "log": log_queries.latest(lines, HISTORY_LINES, asked_number(request, "before")),
        "name_form": NameForm(viewer, initial={"name": row.name}),
    }
    if viewer.is_gm:
        context["track_form"] = TrackForm(viewer, row=row)
    return thing_page(request, viewer, "screens/things/thread.html", thing, row, **context)


@member_page
def thread_list(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listed = Paginator(queries.all_threads(viewer), ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(request, viewer, "threads/list.html", listed=listed)


@gm_page
def new_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return page(request, viewer, "threads/new.html", form=NewThreadForm(viewer))


@gm_action
def add(request: HttpRequest, action: Action) -> None:
    values = valid(NewThreadForm(action, request.POST)).cleaned_data
    values["secret"] = not values.pop("reveal")
    values["description"] = prose.as_stored(action, values["description"])
    made = threads.add(action, Thread(**values))
    late_links.tie_orphans_to(action, f"thread:{made.pk}")


@gm_action
def rename(request: HttpRequest, action: Action, pk: int) -> None:
    row = _thread(action, pk)
    form = valid(NameForm(action, request.POST, initial={"name": row.name}))
    threads.rename(action, row, form.cleaned_data["name"])


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int) -> None:
    row = _thread(action, pk)
    if valid(HideForm(action, request.POST)).cleaned_data["hide"]:
        threads.hide(action, row)
    else:
        hook_threads.reveal_thread(action, row)


@gm_action
def set_status(request: HttpRequest, action: Action, pk: int) -> None:
    threads.set_status(action, _thread(action, pk), valid(StatusForm(action, request.POST)).cleaned_data["status"])


@gm_action
def delete(request: HttpRequest, action: Action, pk: int) -> str:
    threads.delete(action, _thread(action, pk))
    return action.url("threads")


@gm_action
def move_track(request: HttpRequest, action: Action, pk: int) -> None:
    tracks.move_by_hand(action, _thread(action, pk), valid(MoveForm(action, request.POST)).cleaned_data["by"])


@gm_action
def save_track(request: HttpRequest, action: Action, pk: int) -> None:
    row = _thread(action, pk)
    tracks.change(action, row, valid(TrackForm(action, request.POST, row=row)).changes())


@gm_action
def remove_track(request: HttpRequest, action: Action, pk: int) -> None:
    tracks.remove(action, _thread(action, pk))


@gm_action
def note_full_track(request: HttpRequest, action: Action, pk: int) -> None:
    tracks.note_fullness(action, _thread(action, pk))
