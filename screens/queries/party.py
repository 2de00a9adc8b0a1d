"""The party as the GM's dashboard shows it."""

from dataclasses import dataclass

from campaigns.live.caching import cached
from campaigns.text.alphabet import name_order
from campaigns.viewer import Viewer
from characters.models import Character, Retainer, Track
from characters.queries import stats
from cities.models import Whereabouts
from downtime.queries import agenda, forecast
from downtime.queries.agenda import Due
from rulebook.downtime import MONTH

DUE_SHOWN = 6
BEST_SKILLS = 3

READS = stats.READS.for_anyone() | forecast.READS | agenda.READS


@dataclass(frozen=True)
class Outlook:
    place: str
    """Empty unless they are all in one."""
    landscape: str
    """The kind of drawing that suits that place."""
    doing: dict[int, str]
    """By the character's id."""
    due: list[Due]


@cached(stats.READS.for_anyone())
def members(viewer: Viewer) -> list[Character]:
    return list(Character.objects.open_to(viewer).party().with_stats())


def best_skills(character: Character) -> list[Track]:
    """By notches, and then by aptitude."""

    def standing(track: Track) -> tuple[int, int, str]:
        return -track.notches, -character.ability(track.skill).aptitude, name_order(track.skill.name)

    trained = [track for track in character.track_list if track.notches]
    return sorted(trained, key=standing)[:BEST_SKILLS]


@cached(stats.READS.for_anyone())
def retainers(viewer: Viewer) -> dict[int, list[Character]]:
    """Those who serve the party, by their employer's id."""
    if not Retainer.exists_in(viewer.campaign):
        return {}
    by_employer: dict[int, list[Character]] = {}
    for character in Character.objects.open_to(viewer).active().filter(service__payday__isnull=False).with_stats():
        if character.in_play:
            by_employer.setdefault(character.service.employer_id, []).append(character)
    return by_employer


@cached(READS)
def outlook(viewer: Viewer) -> Outlook:
    schedules = forecast.schedules(viewer, members(viewer), proposals=False)
    where = _shared_whereabouts([schedule.where for schedule in schedules])
    return Outlook(
        place=where.words if where else "",
        landscape=_landscape(where),
        doing={schedule.character.pk: schedule.now for schedule in schedules},
        due=agenda.agenda(viewer, schedules, viewer.today, viewer.today + MONTH)[:DUE_SHOWN],
    )


def _shared_whereabouts(everyones: list[Whereabouts | None]) -> Whereabouts | None:
    places = {where.words if where else "" for where in everyones}
    if len(places) != 1:
        return None
    return everyones[0]


def _landscape(where: Whereabouts | None) -> str:
    if where is None or where.arrives_on is not None:
        return "road"
    if where.neighborhood_id or where.crowded:
        return "city"
    return "wilds"
