"""Painting a fight's map, and writing on it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from combat.actions import labels, painting
from combat.forms.fighters import HexForm
from combat.forms.ground import LabelForm, StrokeForm
from combat.queries import lookups


@gm_action
def paint(request: HttpRequest, action: Action, pk: int) -> None:
    fight_state = lookups.open_fight(action, pk)
    stroke = valid(StrokeForm(action, request.POST)).cleaned_data
    if stroke["brush"]:
        painting.paint(action, fight_state, stroke["hexes"], stroke["brush"])
    else:
        painting.erase(action, fight_state.fight, stroke["hexes"])


@gm_action
def wall(request: HttpRequest, action: Action, pk: int) -> None:
    painting.toggle_wall(action, lookups.open_fight(action, pk), valid(HexForm(action, request.POST)).hex())


@gm_page
def label_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """For the hex that the address names, or else the middle of the map."""
    fight = lookups.fight(viewer, pk)
    place = HexForm(viewer, {"q": request.GET.get("q") or 0, "r": request.GET.get("r") or 0})
    if not place.is_valid():
        raise Http404
    there = place.hex()
    label = fight.labels.filter(q=there.q, r=there.r).first()
    form = LabelForm(viewer)
    if label:
        form.initial = {"text": label.text, "secret": label.secret}
    return page(request, viewer, "combat/label.html", fight=fight, there=there, label=label, form=form)


@gm_action
def write_label(request: HttpRequest, action: Action, pk: int) -> None:
    labels.write(action, lookups.open_fight(action, pk).fight, valid(LabelForm(action, request.POST)).label())


@gm_action
def reveal_label(request: HttpRequest, action: Action, pk: int, label: int) -> None:
    fight = lookups.open_fight(action, pk).fight
    labels.reveal(action, fight, get_object_or_404(fight.labels, pk=label))


@gm_action
def remove_label(request: HttpRequest, action: Action, pk: int, label: int) -> None:
    fight = lookups.open_fight(action, pk).fight
    labels.remove(action, fight, get_object_or_404(fight.labels, pk=label))
