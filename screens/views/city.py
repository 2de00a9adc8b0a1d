"""The page of a city, and of each of its neighborhoods and blocks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.viewer import Viewer
from campaigns.web.access import member_page
from campaigns.web.fields import asked_number
from campaigns.web.responses import page
from cities.models import Block, City, Hook
from cities.queries import advice
from cities.queries.atlas import Atlas, Node
from cities.queries.residents import residents_of
from combat.queries.saved_maps import cards_of_block
from wares.queries.stalls import wares_of


@member_page
def city(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    """The query may choose a block or a neighborhood. One that the viewer does not know counts as none."""
    shown = get_object_or_404(City.objects.seen_by(viewer), pk=pk)
    atlas = Atlas(viewer, shown)
    if block := atlas.block(asked_number(request, "block")):
        return _block(request, viewer, shown, atlas, block)
    if node := atlas.node(asked_number(request, "neighborhood")):
        return _neighborhood(request, viewer, shown, atlas, node)
    return _whole_city(request, viewer, shown, atlas)


def _block(request: HttpRequest, viewer: Viewer, shown: City, atlas: Atlas, block: Block) -> HttpResponse:
    return page(
        request,
        viewer,
        "screens/city/block.html",
        city=shown,
        atlas=atlas,
        node=atlas.node(block.neighborhood_id),
        place=block,
        residents=residents_of(viewer, block),
        wares=wares_of(viewer, block),
        hooks=list(Hook.objects.seen_by(viewer).filter(block=block)),
        saved_maps=cards_of_block(viewer, block),
    )


def _neighborhood(request: HttpRequest, viewer: Viewer, shown: City, atlas: Atlas, node: Node) -> HttpResponse:
    shortfalls = []
    hooks = Hook.objects.none()
    if viewer.is_gm:
        shortfalls = advice.of_neighborhood(node.pk, atlas.quarters())
        hooks = (
            Hook.objects.filter(block__in=node.blocks, revealed=False).select_related("block").order_by("block", "pk")
        )
    return page(
        request,
        viewer,
        "screens/city/neighborhood.html",
        city=shown,
        atlas=atlas,
        node=node,
        shortfalls=shortfalls,
        hidden_hooks=hooks,
    )


def _whole_city(request: HttpRequest, viewer: Viewer, shown: City, atlas: Atlas) -> HttpResponse:
    start = atlas.node(asked_number(request, "from")) or atlas.where_the_party_is()
    goal = atlas.node(asked_number(request, "to"))
    crossing = None
    if start and goal:
        crossing = atlas.crossing(start, goal)
    checklist = {}
    if viewer.is_gm:
        checklist = advice.by_advice(atlas.quarters(), shown.is_town)
    return page(
        request,
        viewer,
        "screens/city/overview.html",
        city=shown,
        atlas=atlas,
        start=start,
        goal=goal or atlas.last_other_than(start),
        crossing=crossing,
        checklist=checklist,
    )
