"""What an address or a form names. A ware that the viewer may not see is answered like one that is not there."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from cities.models import Block, BlockKind
from rulebook.errors import RuleError
from wares.queries import stalls
from wares.queries.stalls import Listing, Seller

NO_LONGER_SOLD = "That is no longer sold here."


def block(viewer: Viewer, pk: int) -> Block:
    return get_object_or_404(Block.objects.seen_by(viewer), pk=pk)


def kind(viewer: Viewer, pk: int) -> BlockKind:
    return get_object_or_404(BlockKind, campaign=viewer.campaign, pk=pk)


def ware_asked_for(request: HttpRequest, viewer: Viewer, seller: Seller) -> Listing:
    listing = stalls.listed_under(request.GET.get("ware", ""), stalls.on_sale(viewer, seller))
    if not listing:
        raise Http404
    return listing


def ware_sent(request: HttpRequest, viewer: Viewer, seller: Seller) -> Listing:
    """Another screen may just have dropped it, so this refuses in words."""
    listing = stalls.listed_under(request.POST.get("ware", ""), stalls.on_sale(viewer, seller))
    if not listing:
        raise RuleError(NO_LONGER_SOLD)
    return listing
