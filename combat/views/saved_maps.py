"""Saved maps: their list, saving one from a fight, and using one in a fight."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked_number
from campaigns.web.posting import valid
from campaigns.web.responses import page
from cities.queries.whereabouts import party_block_ids
from combat.actions import saved_maps as actions
from combat.forms.maps import ReplaceMapForm, SavedMapForm, SaveMapForm, UseMapForm
from combat.queries import lookups, saved_maps


@gm_page
def index(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    maps = saved_maps.page_of(viewer, asked_number(request, "page"))
    return page(request, viewer, "combat/maps/index.html", maps=maps, cards=saved_maps.cards_of(maps))


@gm_page
def save_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """Once a fight has started, its sides no longer stand where another should begin."""
    fight = lookups.fight(viewer, pk)
    block_id = min(party_block_ids(viewer.campaign), default=None)
    initial = {"name": fight.name, "block": block_id, "stand_here": not fight.round}
    save_form, replace_form = SaveMapForm(viewer, initial=initial), ReplaceMapForm(viewer, initial=initial)
    return page(
        request, viewer, "combat/maps/save_panel.html", fight=fight, save_form=save_form, replace_form=replace_form
    )


@gm_action
def save(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.fight_on_a_map(action, pk)
    data = valid(SaveMapForm(action, request.POST)).cleaned_data
    actions.save(action, fight, data["name"], data["block"], data["stand_here"])


@gm_action
def replace(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.fight_on_a_map(action, pk)
    data = valid(ReplaceMapForm(action, request.POST)).cleaned_data
    actions.replace(action, data["saved_map"], fight, data["stand_here"])


@gm_page
def use_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    fight = lookups.fight(viewer, pk)
    maps = saved_maps.page_of(viewer, asked_number(request, "page"))
    form = UseMapForm(viewer, initial={"stay": fight.engagements.exists()})
    cards = saved_maps.cards_of(maps)
    return page(request, viewer, "combat/maps/use_panel.html", fight=fight, form=form, maps=maps, cards=cards)


@gm_action
def use(request: HttpRequest, action: Action, pk: int) -> None:
    fight = lookups.open_fight_on_a_map(action, pk)
    data = valid(UseMapForm(action, request.POST)).cleaned_data
    actions.use(action, data["saved_map"], fight, data["stay"])


@gm_page
def edit_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    saved = lookups.saved_map(viewer, pk)
    form = SavedMapForm(viewer, initial={"name": saved.name, "block": saved.block_id})
    [card] = saved_maps.cards_of([saved])
    return page(request, viewer, "combat/maps/edit_panel.html", form=form, card=card)


@gm_action
def edit(request: HttpRequest, action: Action, pk: int) -> None:
    saved = lookups.saved_map(action, pk)
    data = valid(SavedMapForm(action, request.POST)).cleaned_data
    actions.edit(action, saved, data["name"], data["block"])


@gm_action
def delete(request: HttpRequest, action: Action, pk: int) -> None:
    actions.delete(action, lookups.saved_map(action, pk))
