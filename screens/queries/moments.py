"""A player's latest roll and Flash of Insight, which stay at the top of their phone until they carry on."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaigns.live.caching import cached
from campaigns.log import queries as log_queries
from campaigns.models import Line, Subject, stored_name
from campaigns.viewer import Viewer
from characters.models import Character

LINES_SEARCHED = 60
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


def moment_for(viewer: Viewer, players_own: tuple[int, ...], seen_up_to: int, with_clashes: bool) -> Moment | None:
    """`seen_up_to` is the id of the last line that this phone has dismissed."""
    rolled, insight = _latest_lines(viewer, players_own)
    if insight and not _still_shows(viewer, insight, seen_up_to, INSIGHT_LASTS):
        insight = None
    if rolled and not (rolled.roll and _still_shows(viewer, rolled, seen_up_to, ROLL_LASTS)):
        rolled = None
    if rolled and rolled.kind != "roll" and not with_clashes:
        rolled = None
    if rolled and insight and rolled.event.number < insight.event.number:
        rolled = None  # It was not the roll that brought the insight.
    if not rolled and not insight:
        return None
    return Moment(rolled, insight)


def _still_shows(viewer: Viewer, line: Line, seen_up_to: int, lasts: timedelta) -> bool:
    event = line.event
    is_recent = event.day == viewer.today and timezone.now() - event.at < lasts
    return is_recent and line.pk > seen_up_to and not event.undone


@cached(log_queries.READS)
def _latest_lines(viewer: Viewer, players_own: tuple[int, ...]) -> tuple[Line | None, Line | None]:
    """Of the player's rolls, and of their insights. A call for a test counts as a roll, so it clears the last one."""
    member = viewer.member
    recent = Line.objects.seen_by(member).newest_first().values("pk")[:LINES_SEARCHED]
    own_subjects = Subject.objects.filter(line=OuterRef("pk"), model=stored_name(Character), row_id__in=players_own)
    is_own_roll = Q(shown_roll__isnull=False) & (Q(Exists(own_subjects)) | Q(event__actor=member))
    is_call_or_insight = Q(kind__in=("roll", "insight"), to_player=member)
    found = Line.objects.filter(is_own_roll | is_call_or_insight, pk__in=recent)
    lines = sorted(found.select_related("event"), key=lambda line: -line.pk)
    rolled = next((line for line in lines if line.kind != "insight"), None)
    insight = next((line for line in lines if line.shown_insight), None)
    return rolled, insight
