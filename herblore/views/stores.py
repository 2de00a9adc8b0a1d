"""The herbal, stock, the shelf and dosing."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.models import Character
from characters.queries import lookups
from herblore.actions import dosing, stores
from herblore.forms import DoseForm, HandOverForm, StockForm
from herblore.models import Preparation, Stock
from herblore.queries import herbal


@member_page
def herbs(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    mine = Character.objects.open_to(viewer)
    stock = list(Stock.objects.filter(character__in=mine).select_related("part__herb").order_by("part"))
    kinds = herbal.shelf(Preparation.objects.filter(owner__in=mine))
    owners = {one.character_id for one in stock} | {kind.first.owner_id for kind in kinds}
    holders = list((mine.party() | mine.filter(pk__in=owners)).with_stats())
    knows = {one.pk: viewer.is_gm or herbal.knows_lore(one) for one in holders}
    rows = [
        (
            holder,
            [one for one in stock if one.character_id == holder.pk],
            [(kind, kind.first.label(knows[holder.pk])) for kind in kinds if kind.first.owner_id == holder.pk],
        )
        for holder in holders
    ]
    known = herbal.herbs(viewer.campaign.pk, with_hidden=viewer.is_gm or any(knows.values()))
    return page(request, viewer, "herblore/herbs.html", rows=rows, herbs=known)


@gm_page
def stock_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return page(request, viewer, "herblore/stock.html", character=lookups.character(viewer, pk), form=StockForm(viewer))


@gm_action
def grant(request: HttpRequest, action: Action, pk: int) -> None:
    character = lookups.character(action, pk)
    stores.grant(action, character, **valid(StockForm(action, request.POST)).cleaned_data)


@member_page
def hand_over_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = HandOverForm(viewer, asked(request, doses=1))
    form.suggest_preparation(request)
    return page(request, viewer, "herblore/hand_over.html", form=form)


@member_action
def hand_over(request: HttpRequest, action: Action) -> None:
    data = valid(HandOverForm(action, request.POST)).cleaned_data
    stores.hand_over(action, data["preparation"].first.owner, data["preparation"], data["doses"], data["to"])


@gm_page
def dose_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DoseForm(viewer, asked(request))
    form.suggest_preparation(request)
    data = form.so_far()
    kind, drinker = data.get("preparation"), data.get("drinker")
    if not (kind and drinker):
        return page(request, viewer, "herblore/dose.html", form=form)
    trial = dosing.Trial.of(kind.first, drinker, data.get("set_dv"))
    context = {"doses": data.get("doses") or drinker.weight_class, "odds": trial.ability.odds(trial.dv.value)}
    return page(request, viewer, "herblore/dose.html", form=form, drinker=drinker, trial=trial, **context)


@gm_action
def dose(request: HttpRequest, action: Action) -> None:
    data = valid(DoseForm(action, request.POST)).cleaned_data
    kind, drinker = data.pop("preparation"), data.pop("drinker")
    dosing.give(action, kind, drinker, dosing.Giving(**{**data, "doses": data["doses"] or drinker.weight_class}))
