"""Money and things. With no character in the URL, they are the party's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.actions import gear, purses
from characters.forms.belongings import AcquireForm, HandOverForm, MoneyForm, SplitForm
from characters.models import Item
from characters.queries import lookups


@gm_page
def money_panel(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    holder = lookups.holder(viewer, pk)
    form = MoneyForm(viewer, holder=holder, query=request.GET)
    return page(request, viewer, "characters/money.html", holder=holder, character_id=pk, form=form)


@gm_action
def money(request: HttpRequest, action: Action, pk: int | None = None) -> None:
    holder = lookups.holder(action, pk)
    data = valid(MoneyForm(action, request.POST, holder=holder)).cleaned_data
    if data["way"] == "pay":
        purses.pay(action, payer=holder, payee=data["other"], bronze=data["amount"], reason=data["reason"])
    else:
        purses.receive(action, payer=data["other"], payee=holder, bronze=data["amount"], reason=data["reason"])


@gm_page
def shop(request: HttpRequest, viewer: Viewer, pk: int | None = None) -> HttpResponse:
    holder = lookups.holder(viewer, pk)
    return page(request, viewer, "characters/shop.html", holder=holder, character_id=pk, form=AcquireForm(viewer))


@gm_action
def acquire(request: HttpRequest, action: Action, pk: int | None = None) -> None:
    holder = lookups.holder(action, pk)
    data = valid(AcquireForm(action, request.POST)).cleaned_data
    gear.acquire(action, holder, data["thing"], data["quantity"], data["amount"])


@gm_page
def item_panel(request: HttpRequest, viewer: Viewer, item: int, pk: int | None = None) -> HttpResponse:
    holder = lookups.holder(viewer, pk)
    stack = get_object_or_404(Item, campaign=viewer.campaign, owner=gear.owner_of(holder), pk=item)
    form = HandOverForm(viewer, holder=holder, query=request.GET)
    return page(request, viewer, "characters/item.html", item=stack, form=form)


@gm_action
def hand_over(request: HttpRequest, action: Action, item: int, pk: int | None = None) -> None:
    holder = lookups.holder(action, pk)
    data = valid(HandOverForm(action, request.POST, holder=holder)).cleaned_data
    gear.hand_over(action, holder, lookups.item(holder, item), data["quantity"], data["other"])


@gm_page
def split_panel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = SplitForm(viewer, asked(request, who=lookups.living_party(viewer)))
    data = form.so_far()
    shares = None
    if data.get("amount") and data.get("who"):
        shares = purses.equal_shares(data["amount"], len(data["who"]))
    return page(request, viewer, "characters/split.html", form=form, shares=shares)


@gm_action
def split(request: HttpRequest, action: Action) -> None:
    data = valid(SplitForm(action, request.POST)).cleaned_data
    purses.split(action, data["who"], data["amount"], data["from_party"])
