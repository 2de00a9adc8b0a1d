"""A player's latest roll and Flash of Insight, which stay at the top of their phone until they carry on."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.utils import timezone

from campaigns.live.caching import cached
from campaigns.live.tokens import settled_lines
from campaigns.log import queries as log_queries
from campaigns.models import Line, stored_name
from campaigns.viewer import Viewer
from characters.models import Character

ROWS_SEARCHED = 100
KINDS = ("roll", "insight")
ROLL_LASTS = timedelta(minutes=10)
INSIGHT_LASTS = timedelta(hours=3)
"""Longer, so that a phone that was asleep still shows it that evening."""


@dataclass(frozen=True)
class Moment:
    """It has at least one of these lines."""

    rolled: Line | None
    insight: Line | None

    @property
    def last_id(self) -> int:
        return max(line.pk for line in (self.rolled, self.insight) if line)


class Mark(NamedTuple):
    """Where a roll, a call or an insight stands in the log, and whose it is. It holds nothing that the line tells."""

    line_id: int
    kind: str
    to_players: bool
    to_player_id: int | None
    has_roll: bool
    subject_model: str | None
    subject_id: int | None
    actor_id: int
    event_number: int
    day: int
    at: datetime
    undone: bool


def lines_for(viewer: Viewer, players_own: tuple[int, ...], seen_up_to: int, with_clashes: bool) -> dict[int, datetime]:
    """Those of the player's moment: each one's time, by its id. `seen_up_to` is the last that this phone dismissed."""
    rolled, insight = _own_latest(viewer, players_own)
    if insight and not _still_shows(viewer, insight, seen_up_to, INSIGHT_LASTS):
        insight = None
    if rolled and not (rolled.has_roll and _still_shows(viewer, rolled, seen_up_to, ROLL_LASTS)):
        rolled = None
    if rolled and rolled.kind != "roll" and not with_clashes:
        rolled = None
    if rolled and insight and rolled.event_number < insight.event_number:
        rolled = None  # It was not the roll that brought the insight.
    return {mark.line_id: mark.at for mark in (rolled, insight) if mark}


def _still_shows(viewer: Viewer, mark: Mark, seen_up_to: int, lasts: timedelta) -> bool:
    is_recent = mark.day == viewer.today and timezone.now() - mark.at < lasts
    return is_recent and mark.line_id > seen_up_to and not mark.undone


@cached(log_queries.READS)
def _own_latest(viewer: Viewer, players_own: tuple[int, ...]) -> tuple[Mark | None, Mark | None]:
    """Of the player's rolls, and of their insights. A call for a test counts as a roll, so it clears the last one."""
    member_id = viewer.member.pk
    own = []
    for mark in _marks(viewer):
        is_told_alone = mark.to_player_id == member_id
        is_about_them = mark.subject_id in players_own and mark.subject_model == stored_name(Character)
        is_own_roll = mark.has_roll and (is_about_them or mark.actor_id == member_id)
        is_call_or_insight = is_told_alone and mark.kind in KINDS
        if is_call_or_insight or (is_own_roll and (mark.to_players or is_told_alone)):
            own.append(mark)
    rolled = next((mark for mark in own if mark.kind != "insight"), None)
    insight = next((mark for mark in own if mark.kind == "insight"), None)
    return rolled, insight


@cached(log_queries.READS, shared=True)
def _marks(viewer: Viewer) -> list[Mark]:
    """Newest first, and once for each subject of a line. Every phone asks after every action, so they share this."""
    has_roll = Q(shown_roll__isnull=False)
    told = Line.objects.told_to_any_player(viewer.campaign.pk)
    lines = told.filter(has_roll | Q(kind__in=KINDS)).annotate(has_roll=ExpressionWrapper(has_roll, BooleanField()))
    rows = lines.newest_first().values_list(
        *("pk", "kind", "to_players", "to_player", "has_roll", "subjects__model", "subjects__row_id"),
        *("event__actor", "event__number", "event__day", "event__at", "event__undone"),
    )
    return [Mark(*row) for row in rows[:ROWS_SEARCHED]]


@cached(settled_lines())
def moment_of(viewer: Viewer, times_by_line_id: dict[int, datetime]) -> Moment | None:
    lines = list(Line.objects.addressed_to(viewer.member).filter(pk__in=list(times_by_line_id)))
    rolled = next((line for line in lines if line.shown_roll), None)
    insight = next((line for line in lines if line.shown_insight), None)
    if not rolled and not insight:
        return None
    return Moment(rolled, insight)
