"""What a player sees at the top and the foot of every page. Templates have this module as `phone`."""

from datetime import datetime

from django.http import HttpRequest
from markupsafe import Markup

from campaigns.live.regions import Context, region
from campaigns.live.tokens import Reads, settled_lines
from campaigns.viewer import Viewer
from campaigns.web.fields import asked_number, whole_number
from campaigns.web.templating import query_with
from characters.queries import stats
from screens.queries import calls, moments
from screens.queries.sheets import Sheet, sheet_among, usable_ids
from screens.regions import showing

Ids = tuple[int, ...]


def own_sheet(viewer: Viewer) -> Sheet | None:
    """That of the player's first character who is still in play."""
    character_ids = tuple(pk for pk, is_npc in usable_ids(viewer, None).items() if not is_npc)
    return sheet_among(viewer, character_ids, None)


@region("screens/sheet/banner.html", stats.READS)
def banner(viewer: Viewer, character_ids: Ids, pk: int) -> Context:
    return {"character": stats.characters_with_stats(viewer, character_ids).get(pk)}


def called_tests(viewer: Viewer, sheet: Sheet | None, is_slim: bool = False) -> Markup:
    banner_id = sheet.character_id if sheet else None
    return _called_tests(viewer, tuple(usable_ids(viewer, None)), banner_id, is_slim)


@region("screens/sheet/called_tests.html", calls.PLAYERS_READS)
def _called_tests(viewer: Viewer, players_own: Ids, banner_id: int | None, is_slim: bool) -> Context:
    return {"tests": calls.called_tests(viewer, [], players_own), "banner_id": banner_id, "is_slim": is_slim}


def seen_cookie(viewer: Viewer) -> str:
    """Names the cookie in which static/js/rolls.js keeps the last line that was dismissed."""
    return f"seen-{viewer.member.pk}"


def moment_cards(request: HttpRequest, viewer: Viewer, own_name: str) -> Markup:
    """Their latest roll and Flash of Insight. `own_name` is the one in the banner."""
    return _moment_if_any(request, viewer, own_name, is_slim=False)


def moment_strip(request: HttpRequest, viewer: Viewer) -> Markup:
    """The same in one row, for a fight's page. That shows its clashes by itself."""
    return _moment_if_any(request, viewer, "", is_slim=True)


def _moment_if_any(request: HttpRequest, viewer: Viewer, own_name: str, is_slim: bool) -> Markup:
    """Without scripts, "Carry on" is a link that names the last line."""
    dismissed = whole_number(request.COOKIES.get(seen_cookie(viewer), "")) or 0
    seen_up_to = max(dismissed, asked_number(request, "seen") or 0)
    lines = moments.lines_for(viewer, tuple(usable_ids(viewer, None)), seen_up_to, with_clashes=not is_slim)
    if not lines:
        return Markup()
    return _moment(viewer, lines, own_name, query_with(request, seen=max(lines)), is_slim)


@region("screens/sheet/moment.html", settled_lines())
def _moment(viewer: Viewer, lines: dict[int, datetime], own_name: str, way_on: str, is_slim: bool) -> Context:
    return {"moment": moments.moment_of(viewer, lines), "own_name": own_name, "way_on": way_on, "is_slim": is_slim}


def bar(request: HttpRequest, viewer: Viewer, character_id: int | None = None) -> Markup:
    assert request.resolver_match
    return _bar(viewer, request.resolver_match.url_name, character_id, showing.unread_count(viewer))


@region("layouts/player_bar.html", Reads())
def _bar(viewer: Viewer, open_route: str | None, character_id: int | None, unread: int) -> Context:
    return {"open": open_route, "character_id": character_id, "unread": unread}
