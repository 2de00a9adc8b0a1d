"""Ties and memberships. Each form says `hide` for a secret one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import is_htmx, valid
from campaigns.web.responses import page
from characters.actions import ties
from characters.forms.npcs import HideForm
from characters.forms.ties import FactionTieForm, JoinForm, TieForm, WordsForm
from characters.models import Faction, Tie
from characters.queries import lookups


def _tie(viewer: Viewer, pk: int) -> Tie:
    rows = Tie.objects.select_related("character", "other", "faction")
    return get_object_or_404(rows, campaign=viewer.campaign, pk=pk)


def _faction(viewer: Viewer, pk: int) -> Faction:
    return get_object_or_404(Faction, campaign=viewer.campaign, pk=pk)


def _is_secret(request: HttpRequest, action: Action) -> bool:
    return bool(valid(HideForm(action, request.POST)).cleaned_data["hide"])


@gm_page
def new_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    character = lookups.character(viewer, pk)
    form = TieForm(viewer, character=character, query=request.GET)
    return page(request, viewer, "characters/ties/new.html", character=character, form=form, joining=JoinForm(viewer))


@gm_action
def add(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    data = valid(TieForm(action, request.POST, character=character)).cleaned_data
    ties.add(action, character, data["words"], data["other"] or data["faction"], _is_secret(request, action))


@gm_page
def panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    tie = _tie(viewer, pk)
    form = WordsForm(viewer, initial={"words": tie.words})
    return page(request, viewer, "characters/ties/edit.html", tie=tie, form=form)


@gm_action
def reword(request: HttpRequest, action: Action, pk: int) -> None:
    tie = _tie(action, pk)
    form = valid(WordsForm(action, request.POST, initial={"words": tie.words}))
    ties.reword(action, tie, form.cleaned_data["words"])


@gm_action
def reveal(request: HttpRequest, action: Action, pk: int) -> None:
    ties.set_secret(action, _tie(action, pk), _is_secret(request, action))


@gm_action
def remove(request: HttpRequest, action: Action, pk: int) -> str | None:
    tie = _tie(action, pk)
    ties.remove(action, tie)
    if is_htmx(request):
        return None
    return action.url("about", "character", tie.character_id)


@gm_action
def join(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    faction = valid(JoinForm(action, request.POST)).cleaned_data["faction"]
    ties.join(action, character, faction, _is_secret(request, action))


@gm_action
def reveal_membership(request: HttpRequest, action: Action, pk: int, faction: int) -> None:
    character = lookups.character(action, pk)
    ties.set_membership_secret(action, character, _faction(action, faction), _is_secret(request, action))


@gm_action
def leave(request: HttpRequest, action: Action, pk: int, faction: int) -> None:
    ties.leave(action, lookups.character(action, pk), _faction(action, faction))


@gm_page
def faction_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    form = FactionTieForm(viewer, query=request.GET)
    return page(request, viewer, "characters/ties/faction.html", faction=_faction(viewer, pk), form=form)


@gm_action
def add_to_faction(request: HttpRequest, action: Action, pk: int) -> None:
    faction = _faction(action, pk)
    data = valid(FactionTieForm(action, request.POST)).cleaned_data
    if data["words"]:
        ties.add(action, data["who"], data["words"], faction, _is_secret(request, action))
    else:
        ties.join(action, data["who"], faction, _is_secret(request, action))
