"""The GM's side of Show now."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.live.regions import Context
from campaigns.log.action import Action
from campaigns.models import Picture
from campaigns.pictures import add_picture
from campaigns.pictures.uploads import stored_upload
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_action, gm_page, gm_prepared_action
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from journal.models import SHOWABLE, Showable, Showing
from rulebook.errors import RuleError
from screens.actions import showing as actions
from screens.queries import handouts, on_show, reveals
from screens.showing_form import ShowForm

HANDOUTS_ON_A_PAGE = 8


@gm_page
def show_panel(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    thing = _thing(viewer, kind, pk)
    caption = ""
    if isinstance(thing, Picture):
        caption = reveals.caption_for(viewer, thing)
    face = handouts.face_of(on_show.onlooker(viewer), kind, pk)
    if not face:
        raise Http404
    choices = _choices(request, viewer, thing, caption)
    return page(request, viewer, "screens/showing/panel.html", pk=pk, face=face, **choices)


@gm_page
def on_show_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    earlier = Paginator(on_show.handed_out(viewer), HANDOUTS_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(
        request,
        viewer,
        "screens/showing/on_show.html",
        on_screens=on_show.on_show(viewer),
        earlier=earlier,
        title_of=on_show.title_of,
        **_choices(request, viewer, None),
    )


@gm_action
def show(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    thing = _thing(action, kind, pk)
    form = valid(ShowForm(action, request.POST))
    caption = ""
    if isinstance(thing, Picture):
        caption = form.cleaned_data["caption"]
    actions.show(action, thing, form.screens, form.cleaned_data["agreed"], caption)


@gm_prepared_action
def show_new_picture(request: HttpRequest, viewer: Viewer) -> Step:
    try:
        stored = stored_upload(request)
    except RuleError as error:
        raise RuleError(error.message, "picture") from error

    def step(action: Action) -> None:
        form = valid(ShowForm(action, request.POST))
        picture = add_picture(action, stored)
        actions.show(action, picture, form.screens, form.cleaned_data["agreed"], form.cleaned_data["caption"])

    return step


@gm_action
def take_down(request: HttpRequest, action: Action, pk: int) -> None:
    get_object_or_404(Showing, campaign=action.campaign, pk=pk)
    actions.take_down(action, pk)


@gm_action
def take_back(request: HttpRequest, action: Action, pk: int) -> None:
    actions.take_back(action, get_object_or_404(Showing, campaign=action.campaign, pk=pk))


def _thing(viewer: Viewer, kind: str, pk: int) -> Showable:
    if kind not in SHOWABLE:
        raise Http404
    thing = get_object_or_404(SHOWABLE[kind], campaign=viewer.campaign, pk=pk)
    assert isinstance(thing, Showable)
    return thing


def _choices(request: HttpRequest, viewer: Viewer, thing: Showable | None, caption: str = "") -> Context:
    """The form is drawn again as its boxes are ticked, with what that choice would reveal."""
    form = ShowForm(viewer, initial={"caption": caption})
    if "previewing" in request.GET:
        form = ShowForm(viewer, request.GET)
    return {"form": form, "reveal": reveals.reveal_of(viewer, thing, form.screens)}
