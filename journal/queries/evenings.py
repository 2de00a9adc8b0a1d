"""The evenings that have ended, and their recaps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from journal.models import Evening, Page
from journal.queries import prose
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText


class Ended(NamedTuple):
    last_event: int
    recap_id: int | None


@dataclass(frozen=True)
class PastEvening:
    pk: int
    ended_at: datetime | None
    """None if its ending is not in the log, as in a file that was edited by hand."""
    recap: Page | None
    text: ReadableText | None
    plan: ReadableText | None
    """For the GM alone."""


def last_ending(campaign: Campaign) -> int:
    """The number of the action that ended the last evening, or 0."""
    return Evening.objects.ended(campaign).values_list("last_event", flat=True).last() or 0


@cached(rows(Evening), shared=True)
def last_ended(viewer: Viewer) -> Ended | None:
    for last_event, recap_id in Evening.objects.ended(viewer.campaign).values_list("last_event", "recap").reverse()[:1]:
        return Ended(last_event or 0, recap_id)
    return None


def recaps_for(viewer: Viewer) -> list[Page]:
    """Those that the viewer may read, oldest first. Each is loaded with no text but the viewer's own copy."""
    recap_ids = list(Evening.objects.ended(viewer.campaign).values_list("recap", flat=True))
    pages = _readable(viewer, recap_ids)
    return [pages[pk] for pk in recap_ids if pk in pages]


def listed_for(viewer: Viewer) -> QuerySet[Evening]:
    """Latest first. A player is told only of those whose recap they may read."""
    ended = Evening.objects.ended(viewer.campaign).reverse()
    if viewer.is_gm:
        return ended
    return ended.filter(recap__in=Page.objects.seen_by(viewer)).only("last_event", "recap")


def described(viewer: Viewer, listed: Sequence[Evening]) -> list[PastEvening]:
    pages = _readable(viewer, [evening.recap_id for evening in listed])
    endings = viewer.campaign.events.filter(number__in=[evening.last_event for evening in listed])
    times = dict(endings.values_list("number", "at"))
    past = []
    for evening in listed:
        text = plan = None
        if recap := pages.get(evening.recap_id or 0):
            text = ReadableText(getattr(recap, Page.column_for(viewer, "text")), Reader(viewer, recap))
        if viewer.is_gm and evening.plan.strip():
            plan = prose.readable(viewer, evening.plan)
        past.append(PastEvening(evening.pk, times.get(evening.last_event or 0), recap, text, plan))
    return past


def _readable(viewer: Viewer, ids: Sequence[int | None]) -> dict[int, Page]:
    columns = ("title", "author", "audience", Page.column_for(viewer, "text"))
    return Page.objects.seen_by(viewer).only(*columns).in_bulk([pk for pk in ids if pk])
