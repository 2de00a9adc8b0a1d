"""The picture under a fight's grid."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.pictures import add_picture
from campaigns.pictures.uploads import stored_upload
from campaigns.viewer import Viewer
from campaigns.web.access import Step, gm_action, gm_page, gm_prepared_action
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from combat.actions import backdrops
from combat.forms.maps import LineUpForm, PickPictureForm
from combat.queries import lookups
from combat.queries.backdrops import pictures_to_pick
from rulebook.errors import RuleError

PICTURES_ON_A_PAGE = 12


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    fight = lookups.fight(viewer, pk)
    others = pictures_to_pick(viewer)
    if fight.backdrop_id:
        others = others.exclude(pk=fight.backdrop_id)
    pictures = Paginator(others, PICTURES_ON_A_PAGE).get_page(asked_number(request, "page"))
    return page(request, viewer, "combat/maps/backdrop_panel.html", fight=fight, pictures=pictures)


@gm_prepared_action
def upload(request: HttpRequest, viewer: Viewer, pk: int) -> Step:
    lookups.open_fight_on_a_map(viewer, pk)
    stored = stored_upload(request)

    def step(action: Action) -> None:
        backdrops.set_backdrop(action, lookups.open_fight_on_a_map(action, pk), add_picture(action, stored))

    return step


@gm_action
def pick(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.open_fight_on_a_map(action, pk)
    picture_id = valid(PickPictureForm(action, request.POST)).cleaned_data["picture"]
    picture = pictures_to_pick(action).filter(pk=picture_id).first()
    if not picture:
        raise RuleError("That picture is no longer there. Pick again.", "picture")
    backdrops.set_backdrop(action, fight, picture)


@gm_action
def line_up(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.open_fight_on_a_map(action, pk)
    form = valid(LineUpForm(action, request.POST))
    backdrops.line_up(action, fight, form.cleaned_data["picture"], form.box())


@gm_action
def remove(request: HttpRequest, action: Action, pk: int) -> None:
    backdrops.remove_backdrop(action, lookups.open_fight_on_a_map(action, pk))
