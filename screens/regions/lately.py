"""The last few lines of the log, on a player's sheet. Every action redraws them, so phones share them if they can."""

from dataclasses import dataclass

from markupsafe import Markup

from campaigns.live.caching import cached
from campaigns.live.regions import Context, drawn, region
from campaigns.log import queries as log_queries
from campaigns.models import Line
from campaigns.viewer import Viewer

TEMPLATE = "screens/sheet/lately.html"
LINES = 5
LINES_SEARCHED = 12


@dataclass(frozen=True)
class ToldToAll:
    html: Markup
    players_told_more: set[int | None]
    """The ids of those who have a line of their own among these."""


def lately(player: Viewer) -> Markup:
    shared = _lately_for_all(player)
    if shared and player.member.pk not in shared.players_told_more:
        return shared.html
    return _lately_for_one(player)


@cached(log_queries.READS, shared=True)
def _lately_for_all(player: Viewer) -> ToldToAll | None:
    """None if too few of the latest lines are for everyone."""
    told = Line.objects.told_to_any_player(player.campaign.pk)
    searched = list(told.select_related("event").newest_first()[:LINES_SEARCHED])
    for_all = [line for line in searched if line.to_players][: LINES + 1]
    if len(for_all) > LINES:
        searched = searched[: searched.index(for_all[-1])]
    elif len(searched) == LINES_SEARCHED:
        return None
    html = drawn(TEMPLATE, player, {"log": log_queries.page_of(for_all, LINES)})
    return ToldToAll(html, {line.to_player_id for line in searched if not line.to_players})


@region(TEMPLATE, log_queries.READS)
def _lately_for_one(player: Viewer) -> Context:
    return {"log": log_queries.latest(Line.objects.seen_by(player.member), LINES)}
