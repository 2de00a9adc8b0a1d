"""What a player sees at the top of every page. Templates have this module as `phone`."""

from django.http import HttpRequest
from markupsafe import Markup

from campaigns.live.regions import Context, region
from campaigns.viewer import Viewer
from campaigns.web.fields import asked_number, whole_number
from characters.queries import stats
from screens.queries import calls, moments
from screens.queries.moments import Moment
from screens.queries.sheets import Sheet, sheet_among, usable_ids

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


def moment(request: HttpRequest, viewer: Viewer, with_clashes: bool = True) -> Moment | None:
    """Without scripts, "Carry on" is a link that names the line."""
    dismissed = whole_number(request.COOKIES.get(seen_cookie(viewer), "")) or 0
    seen_up_to = max(dismissed, asked_number(request, "seen") or 0)
    return moments.moment_for(viewer, tuple(usable_ids(viewer, None)), seen_up_to, with_clashes)
