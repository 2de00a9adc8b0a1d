"""The herbal, stock, the shelf and dosing."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries import lookups
from herblore.actions import dosing, stores
from herblore.forms import DoseForm, HandOverForm, StockForm
from herblore.queries import herbal, shelves
from herblore.queries.aftermath import Aftermath
from herblore.queries.tonics import BrewersTest


@member_page
def herbs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    holders = shelves.stores(viewer)
    with_hidden = viewer.is_gm or any(holder.shows_hidden_effects for holder in holders)
    known = herbal.herbs(viewer.campaign.pk, with_hidden)
    return page(request, viewer, "herblore/herbs.html", holders=holders, herbs=known)


@gm_page
def stock_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return page(request, viewer, "herblore/stock.html", character=lookups.character(viewer, pk), form=StockForm(viewer))


@gm_action
def grant(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    form = valid(StockForm(action, request.POST))
    stores.grant(action, character, **form.cleaned_data)


@member_page
def hand_over_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = HandOverForm(viewer, asked(request, doses=1), query=request.GET)
    form.suggest_preparation()
    return page(request, viewer, "herblore/hand_over.html", form=form)


@member_action
def hand_over(request: HttpRequest, action: Action) -> None:
    data = valid(HandOverForm(action, request.POST)).cleaned_data
    stores.hand_over(action, data["preparation"], data["doses"], data["to"])


@gm_page
def dose_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DoseForm(viewer, asked(request), query=request.GET)
    form.suggest_preparation()
    data = form.so_far()
    form.errors.clear()  # Nothing has been sent yet, so no field is marked as wrong.
    supply = data.get("preparation")
    drinker = data.get("drinker")
    test = None
    if supply and drinker:
        test = BrewersTest.of(supply.oldest, drinker, data.get("set_dv"), viewer.house)
    aftermath = None
    if supply:
        aftermath = Aftermath.of(supply.oldest)
        form.word_overdose(aftermath.overdose)
    context = {"form": form, "drinker": drinker, "doses": data.get("doses"), "test": test, "aftermath": aftermath}
    return page(request, viewer, "herblore/dose.html", **context)


@gm_action
def dose(request: HttpRequest, action: Action) -> None:
    data = valid(DoseForm(action, request.POST)).cleaned_data
    supply = data.pop("preparation")
    drinker = data.pop("drinker")
    dosing.give(action, supply, drinker, dosing.Giving(**data))
