"""One ware's panel, where the GM sells it and a player asks for it, and buying back."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries.lookups import living_party
from cities.models import Block
from rulebook.errors import RuleError
from wares.actions import selling
from wares.forms.selling import AskForm, BuyBackForm, SellForm
from wares.forms.stocking import ChangeWareForm
from wares.queries import articles, customers, prices, requests
from wares.queries.stalls import Listing
from wares.views import lookups


@member_page
def ware_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    block = lookups.block(viewer, pk)
    listing = lookups.ware_asked_for(request, viewer, block)
    if viewer.is_gm:
        return _sell_panel(request, viewer, block, listing)
    return _ask_panel(request, viewer, block, listing)


def _sell_panel(request: HttpRequest, viewer: Viewer, block: Block, listing: Listing) -> HttpResponse:
    form = SellForm(viewer, asked(request, quantity=1, haggle="listed"), article=listing.article, price=listing.price)
    return page(
        request,
        viewer,
        "wares/sell.html",
        block=block,
        listing=listing,
        about=articles.about(listing.article),
        form=form,
        what=articles.counted(listing.article, form.wanted),
        bargain=form.bargain(form.wanted),
        haggles=prices.HAGGLES,
        change_form=ChangeWareForm(viewer, initial={"price": listing.price, "secret": listing.secret}),
    )


def _ask_panel(request: HttpRequest, viewer: Viewer, block: Block, listing: Listing) -> HttpResponse:
    form = AskForm(viewer, asked(request, quantity=1), article=listing.article, price=listing.price)
    return page(
        request,
        viewer,
        "wares/ask.html",
        block=block,
        ware=listing.ware,
        about=articles.about(listing.article),
        form=form,
        what=articles.counted(listing.article, form.wanted),
        total=prices.cost(listing.price, form.wanted),
        buyers=[buyer for buyer in customers.customers_in(viewer, block) if buyer.may_act],
        own_requests=requests.asked_by(viewer),
    )


@gm_action
def sell_ware(request: HttpRequest, action: Action, pk: int) -> None:
    block = lookups.block(action, pk)
    listing = lookups.ware_sent(request, action, block)
    form = valid(SellForm(action, request.POST, article=listing.article, price=listing.price))
    data, quantity = form.cleaned_data, form.wanted
    selling.sell(action, block, listing.article, quantity, data["buyer"], form.bargain(quantity), data["party_pays"])


@gm_page
def buy_back_panel(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    block = lookups.block(viewer, pk)
    first_seller = next(iter(living_party(viewer)), "party")
    form = BuyBackForm(viewer, asked(request, seller=first_seller, quantity=1))
    data = form.so_far()
    seller = data.get("seller") or viewer.campaign.party
    return page(
        request,
        viewer,
        "wares/buy_back.html",
        block=block,
        form=form,
        seller=seller,
        holdings=customers.holdings(seller, block),
        quantity=data.get("quantity", Decimal(1)),
        amount=data.get("amount"),
    )


@gm_action
def buy_back(request: HttpRequest, action: Action, pk: int) -> None:
    block = lookups.block(action, pk)
    data = valid(BuyBackForm(action, request.POST)).cleaned_data
    held = {holding.key: holding for holding in customers.holdings(data["seller"], block)}
    if data["holding"] not in held:
        raise RuleError("That is no longer there.")
    selling.buy_back(action, block, data["seller"], held[data["holding"]], data["quantity"], data["amount"])
