"""The list of a block's wares or a kind's, and changing it."""

from django.http import HttpRequest, HttpResponse

from campaigns.log.action import Action
from campaigns.viewer import Viewer
from campaigns.web.access import gm_action, gm_page, member_page
from campaigns.web.posting import valid
from campaigns.web.responses import page
from rulebook.errors import RuleError
from wares.actions import stocking
from wares.forms.stocking import AddWareForm, ChangeWareForm
from wares.queries import stalls
from wares.queries.stalls import Seller
from wares.views import lookups


@member_page
def stall(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    block = lookups.block(viewer, pk)
    if not viewer.is_gm:
        return page(request, viewer, "wares/all_wares.html", block=block, wares=stalls.wares_of(viewer, block))
    form = AddWareForm(viewer)
    form.fields["name"].widget.attrs["autofocus"] = "add" in request.GET
    return page(request, viewer, "wares/stall.html", block=block, listings=stalls.listings(block), form=form)


@gm_action
def add_ware(request: HttpRequest, action: Action, pk: int) -> None:
    _add(request, action, lookups.block(action, pk))


@gm_action
def change_ware(request: HttpRequest, action: Action, pk: int) -> None:
    _change(request, action, lookups.block(action, pk))


@gm_action
def drop_ware(request: HttpRequest, action: Action, pk: int) -> None:
    block = lookups.block(action, pk)
    stocking.drop(action, block, lookups.ware_sent(request, action, block))


@gm_action
def restore_ware(request: HttpRequest, action: Action, pk: int) -> None:
    block = lookups.block(action, pk)
    listing = stalls.listed_under(request.POST.get("ware", ""), stalls.listings(block))
    if not listing:
        raise RuleError(lookups.NO_LONGER_SOLD)
    stocking.restore(action, block, listing)


@gm_action
def restore_wares(request: HttpRequest, action: Action, pk: int) -> None:
    stocking.restore_all(action, lookups.block(action, pk))


@gm_page
def default_wares(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    kind = lookups.kind(viewer, pk)
    wares = [listing.ware for listing in stalls.listings(kind)]
    return page(request, viewer, "wares/default_wares.html", kind=kind, wares=wares, form=AddWareForm(viewer))


@gm_page
def default_ware(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    kind = lookups.kind(viewer, pk)
    ware = lookups.ware_asked_for(request, viewer, kind).ware
    form = ChangeWareForm(viewer, initial={"price": ware.price, "secret": ware.secret})
    return page(request, viewer, "wares/default_ware.html", kind=kind, ware=ware, form=form)


@gm_action
def add_default_ware(request: HttpRequest, action: Action, pk: int) -> None:
    _add(request, action, lookups.kind(action, pk))


@gm_action
def change_default_ware(request: HttpRequest, action: Action, pk: int) -> None:
    _change(request, action, lookups.kind(action, pk))


@gm_action
def drop_default_ware(request: HttpRequest, action: Action, pk: int) -> None:
    kind = lookups.kind(action, pk)
    stocking.drop(action, kind, lookups.ware_sent(request, action, kind))


def _add(request: HttpRequest, action: Action, seller: Seller) -> None:
    data = valid(AddWareForm(action, request.POST)).cleaned_data
    article = data["article"] or stocking.make_good(action, data["name"], data["price"], data["secret"])
    stocking.add(action, seller, article, data["price"], data["secret"])


def _change(request: HttpRequest, action: Action, seller: Seller) -> None:
    listing = lookups.ware_sent(request, action, seller)
    data = valid(ChangeWareForm(action, request.POST)).cleaned_data
    stocking.change(action, seller, listing, data["price"], data["secret"])
