"""The rows that belong to a thing: a faction's miracles, and a herb's parts and effects."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action
from campaigns.web.posting import valid
from characters.forms.npcs import HideForm
from characters.models import SpecialAbility
from herblore.models import Effect, Part
from screens.actions.things import editing, secrecy
from screens.queries.things import lookups
from screens.thing_forms import EffectForm, MiracleForm, PartForm, RowForm


@dataclass(frozen=True)
class Detail:
    model: Any
    form: type[RowForm]
    owner_kind: str
    owner_column: str


DETAILS = {
    "miracle": Detail(SpecialAbility, MiracleForm, "faction", "faith"),
    "part": Detail(Part, PartForm, "herb", "herb"),
    "effect": Detail(Effect, EffectForm, "herb", "herb"),
}


def with_forms(viewer: Viewer, kind: str, rows: Iterable[Any]) -> list[tuple[Any, RowForm | None]]:
    """For a page: each row, with the form that edits it if the viewer is the GM."""
    if not viewer.is_gm:
        return [(row, None) for row in rows]
    return [(row, DETAILS[kind].form(viewer, row=row)) for row in rows]


def _detail(kind: str) -> Detail:
    if kind not in DETAILS:
        raise Http404
    return DETAILS[kind]


def _row(action: Action, kind: str, pk: int) -> Any:
    return get_object_or_404(_detail(kind).model, campaign=action.campaign, pk=pk)


@gm_action
def add(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    """The id is that of the faction or the herb."""
    detail = _detail(kind)
    owner = lookups.world_thing(action, detail.owner_kind, pk)
    values = valid(detail.form(action, request.POST)).cleaned_data | {detail.owner_column: owner}
    if detail.model is Effect:
        values["hidden"] = valid(HideForm(action, request.POST)).cleaned_data["hide"]
    editing.add(action, detail.model(campaign=action.campaign, **values))


@gm_action
def save(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    row = _row(action, kind, pk)
    editing.change(action, row, valid(DETAILS[kind].form(action, request.POST, row=row)).changes())


@gm_action
def delete(request: HttpRequest, action: Action, kind: str, pk: int) -> None:
    editing.delete(action, _row(action, kind, pk))


@gm_action
def reveal_effect(request: HttpRequest, action: Action, pk: int) -> None:
    effect = _row(action, "effect", pk)
    secrecy.set_effect_hidden(action, effect, valid(HideForm(action, request.POST)).cleaned_data["hide"])
