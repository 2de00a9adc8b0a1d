"""The GM makes, changes and removes abilities. A `kind` is the ability's link to its owner, such as "creature"."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.models import SpecialAbility
from characters.models.abilities import OWNERS
from screens.ability_form import AbilityForm
from screens.actions import abilities
from screens.actions.things import editing

TEMPLATE = "screens/abilities/edit.html"


def _owner(viewer: Viewer, kind: str, pk: int) -> Any:
    if kind not in OWNERS:
        raise Http404
    model: Any = SpecialAbility._meta.get_field(kind).related_model
    return get_object_or_404(model, campaign=viewer.campaign, pk=pk)


def _ability(viewer: Viewer, pk: int) -> SpecialAbility:
    return get_object_or_404(SpecialAbility, campaign=viewer.campaign, pk=pk)


@gm_page
def new_panel(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    owner = _owner(viewer, kind, pk)
    return page(request, viewer, TEMPLATE, ability=None, kind=kind, owner=owner, form=AbilityForm(viewer))


@gm_page
def edit_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    ability = _ability(viewer, pk)
    return page(request, viewer, TEMPLATE, ability=ability, owner=ability.owner, form=AbilityForm(viewer, row=ability))


@gm_action
def add(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    values = {kind: _owner(action, kind, pk)} | valid(AbilityForm(action, request.POST)).cleaned_data
    abilities.add(action, SpecialAbility(campaign=action.campaign, **values))


@gm_action
def save(request: HttpRequest, action: Action, pk: int) -> None:
    ability = _ability(action, pk)
    editing.change(action, ability, valid(AbilityForm(action, request.POST, row=ability)).changes())


@gm_action
def delete(request: HttpRequest, action: Action, pk: int) -> None:
    abilities.delete(action, _ability(action, pk))
