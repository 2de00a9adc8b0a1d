"""The party as the GM's dashboard shows it."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries import stats
from downtime.queries import agenda, forecast
from downtime.queries.agenda import Due
from rulebook.downtime import MONTH

DUE_SHOWN = 6

READS = stats.READS.for_anyone() | forecast.READS | agenda.READS


@dataclass(frozen=True)
class Outlook:
    place: str
    """Empty unless they are all in one."""
    doing: dict[int, str]
    """By the character's id."""
    due: list[Due]


@cached(stats.READS.for_anyone())
def members(viewer: Viewer) -> list[Character]:
    return list(Character.objects.open_to(viewer).party().with_stats())


@cached(READS)
def outlook(viewer: Viewer) -> Outlook:
    schedules = forecast.schedules(viewer, members(viewer), proposals=False)
    places = {schedule.where.words if schedule.where else "" for schedule in schedules}
    return Outlook(
        place=places.pop() if len(places) == 1 else "",
        doing={schedule.character.pk: schedule.now for schedule in schedules},
        due=agenda.agenda(viewer, schedules, viewer.today, viewer.today + MONTH)[:DUE_SHOWN],
    )
