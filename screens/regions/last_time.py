"""The recap that opens an evening, on the Table and on each phone."""

from django.http import HttpRequest
from markupsafe import Markup

from campaigns.live.regions import Context, region
from campaigns.live.tokens import rows
from campaigns.log import play
from campaigns.viewer import Viewer
from journal.models import Page
from journal.queries import evenings, prose
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText


def last_time(request: HttpRequest, viewer: Viewer) -> Markup:
    """Only ever of the evening that ended last, and only until the next is under way."""
    ended = evenings.last_ended(viewer)
    if not ended or not ended.recap_id or play.is_under_way(viewer.campaign.latest_play, ended.last_event):
        return Markup()
    cookie = f"last-time-{viewer.member.pk}"  # static/js/rolls.js sets it.
    if request.COOKIES.get(cookie) == str(ended.last_event):
        return Markup()
    return _card(viewer, ended.recap_id, f"{cookie}={ended.last_event}")


@region("screens/recaps/last_time.html", rows(Page, Page.readers.through) | prose.READS)
def _card(viewer: Viewer, pk: int, cookie: str) -> Context:
    column = Page.column_for(viewer, "text")
    recap = Page.objects.seen_by(viewer).only("title", "author", "audience", column).filter(pk=pk).first()
    if not recap or not getattr(recap, column).strip():
        return {"recap": None}
    return {"recap": recap, "text": ReadableText(getattr(recap, column), Reader(viewer, recap)), "cookie": cookie}
