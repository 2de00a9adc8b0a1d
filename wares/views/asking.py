"""A player's request to buy, and the GM's answer. An address names the buyer, and then the request."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_action
from campaigns.web.fields import asked
from campaigns.web.posting import valid
from campaigns.web.responses import page
from characters.queries.lookups import character
from wares.actions import asking
from wares.forms.selling import AskForm, Haggling
from wares.queries import prices, requests, stalls
from wares.views import lookups


@member_action
def ask_to_buy(request: HttpRequest, action: Action, pk: int) -> None:
    block = lookups.block(action, pk)
    listing = lookups.ware_sent(request, action, block)
    form = valid(AskForm(action, request.POST, article=listing.article, price=listing.price))
    asking.ask(action, form.cleaned_data["buyer"], block, listing, form.wanted)


@member_action
def withdraw_request(request: HttpRequest, action: Action, pk: int, asked_id: int) -> None:
    asking.withdraw(action, requests.waiting_request(character(action, pk), asked_id))


@gm_page
def haggle_panel(request: HttpRequest, viewer: Viewer, pk: int, asked_id: int) -> HttpResponse:
    buyer = character(viewer, pk)
    shown = next((row for row in requests.to_answer(viewer) if (row.character_id, row.pk) == (pk, asked_id)), None)
    if not shown:
        raise Http404
    form = Haggling(viewer, asked(request, haggle="listed"), price=shown.price)
    bargain = form.bargain(shown.quantity)
    context = {"asked": shown, "buyer": buyer, "form": form, "bargain": bargain, "haggles": prices.HAGGLES}
    return page(request, viewer, "wares/haggle.html", **context)


@gm_action
def settle_request(request: HttpRequest, action: Action, pk: int, asked_id: int) -> None:
    wanted = requests.waiting_request(character(action, pk), asked_id)
    price = requests.price_of(wanted, stalls.listing_of(wanted.block, wanted.article))
    form = valid(Haggling(action, request.POST, price=price))
    asking.settle(action, wanted, form.bargain(wanted.quantity), form.cleaned_data["party_pays"])


@gm_action
def decline_request(request: HttpRequest, action: Action, pk: int, asked_id: int) -> None:
    asking.decline(action, requests.waiting_request(character(action, pk), asked_id))
