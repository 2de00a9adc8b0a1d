"""The evenings that have ended, and their recaps."""

from campaigns.viewer import Viewer
from journal.models import Evening, Page


def recaps_for(viewer: Viewer) -> list[Page]:
    """Those that the viewer may read, oldest first. Each is loaded with no text but the viewer's own copy."""
    recap_ids = list(Evening.objects.ended(viewer.campaign).values_list("recap", flat=True))
    columns = ("title", "author", "audience", Page.column_for(viewer, "text"))
    pages = Page.objects.seen_by(viewer).only(*columns).in_bulk([pk for pk in recap_ids if pk])
    return [pages[pk] for pk in recap_ids if pk in pages]
