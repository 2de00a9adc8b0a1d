"""What is on show: on a phone, on the TV and in the GM's top bar. Templates have this module as `showing`."""

from markupsafe import Markup

from campaigns.live.caching import cached
from campaigns.live.regions import Context, region
from campaigns.viewer import Viewer
from journal.queries.showings import Shown
from screens.queries import handouts, on_show
from screens.queries.handouts import Handout

LATEST_IN_STORY = 3


def on_phone(viewer: Viewer) -> Markup:
    if shown := on_show.on_own_phone(viewer):
        return _on_phone(viewer, shown)
    return Markup()


@region("screens/showing/phone.html", handouts.READS)
def _on_phone(viewer: Viewer, shown: Shown) -> Context:
    return {"handout": handouts.handout_of(viewer, shown)}


def unread_count(viewer: Viewer) -> int:
    return len(handouts.unread_by(viewer))


def for_story(viewer: Viewer) -> tuple[list[Shown], int]:
    """Every new handout and the latest of the rest, and how many there are in all."""
    kept = handouts.kept_by(viewer)
    unread = handouts.unread_by(viewer)
    return [shown for shown in kept if shown in unread or shown in kept[:LATEST_IN_STORY]], len(kept)


@cached(handouts.READS)
def _heading(viewer: Viewer, shown: Shown) -> Handout | None:
    return handouts.handout_of(viewer, shown, with_text=False)


def headings(viewer: Viewer, showings: list[Shown]) -> list[Handout]:
    """Without their texts."""
    return [heading for shown in showings if (heading := _heading(viewer, shown))]


def on_tv(viewer: Viewer) -> Markup:
    if shown := on_show.on_tv(viewer):
        return _on_tv(viewer, shown)
    return Markup()


@region("screens/showing/tv.html", handouts.READS)
def _on_tv(viewer: Viewer, shown: Shown) -> Context:
    return {"handout": handouts.handout_of(viewer, shown), "has_caption": bool(shown.caption)}


@region("screens/showing/top_bar.html", handouts.READS)
def in_top_bar(viewer: Viewer) -> Context:
    on_screens = on_show.on_show(viewer)
    if not on_screens:
        return {"latest": None}
    latest, *others = on_screens
    return {"latest": latest, "title": on_show.title_of(viewer, latest.shown), "others": len(others)}
