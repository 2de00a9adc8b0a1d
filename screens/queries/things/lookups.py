"""Finds the thing that an address names. What the viewer does not know of is a 404."""

from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.text.prose import prose_fields
from campaigns.viewer import Viewer
from journal.queries.listing import NamedThing
from journal.queries.name_index import LINKED, NameIndex
from screens.queries.things.kinds import GROUP_OF


def named(viewer: Viewer, kind: str, pk: int) -> NamedThing:
    found = NameIndex(viewer).listing(kind).get(pk)
    if not found:
        raise Http404
    return found


def row_of(viewer: Viewer, thing: NamedThing) -> Any:
    """A player's is loaded without the texts that are the GM's alone."""
    model = LINKED[thing.kind]
    rows = model.objects.filter(campaign=viewer.campaign)
    if not viewer.is_gm:
        rows = rows.defer(*(column for column, field in prose_fields(model).items() if field.gm_only))
    return get_object_or_404(rows, pk=thing.pk)


def world_thing(viewer: Viewer, kind: str, pk: int) -> Any:
    """For the GM's actions."""
    if kind not in GROUP_OF:
        raise Http404
    return get_object_or_404(LINKED[kind], campaign=viewer.campaign, pk=pk)
