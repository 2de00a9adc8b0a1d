"""The party as the GM's dashboard shows it."""

from dataclasses import dataclass

from django.db.models import F

from campaigns.live.caching import cached
from campaigns.live.tokens import rows, rows_but_for_damage
from campaigns.text.alphabet import name_order
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Character, Injury, Retainer, Squad, Track
from characters.queries import stats
from characters.queries.conditions import ConditionTag, tags_by_character
from downtime.queries import agenda, forecast
from downtime.queries.agenda import Due
from rulebook.downtime import MONTH
from rulebook.health import Body, State

DUE_SHOWN = 6
BEST_SKILLS = 3

RETAINER_READS = rows(Retainer, Injury, Squad) | rows_but_for_damage(Character)
READS = stats.READS.for_anyone() | forecast.READS | agenda.READS


@dataclass(frozen=True)
class Servant:
    pk: int
    """The character's."""
    name: str
    crest: Crest
    is_injured: bool
    is_down: bool


@dataclass
class Retinue:
    """One squad, or an employer's retainers who are in none."""

    employer_id: int
    squad_id: int | None
    squad_name: str | None
    serving: list[Servant]


@dataclass(frozen=True)
class Outlook:
    doing: dict[int, str]
    """By the character's id."""
    due: list[Due]


@cached(stats.READS.for_anyone())
def members(viewer: Viewer) -> list[Character]:
    return list(Character.objects.open_to(viewer).party().with_stats())


@cached(stats.READS.for_anyone())
def has_members(viewer: Viewer) -> bool:
    """Quicker to take from the cache than they are."""
    return bool(members(viewer))


def best_skills(character: Character) -> list[Track]:
    """By notches, and then by aptitude."""

    def standing(track: Track) -> tuple[int, int, str]:
        return -track.notches, -getattr(character, track.skill.aptitude), name_order(track.skill.name)

    trained = [track for track in character.track_list if track.notches]
    return sorted(trained, key=standing)[:BEST_SKILLS]


@cached(RETAINER_READS)
def retainers(viewer: Viewer) -> list[Retinue]:
    """Those who serve the party."""
    serving = Retainer.objects.filter(campaign=viewer.campaign).on_the_payroll().order_by("pk")
    found = serving.values(
        "employer",
        "character",
        injuries=F("hurts"),
        squad_id=F("character__squad"),
        squad_name=F("character__squad__name"),
        name=F("character__name"),
        colour=F("character__colour"),
        picture=F("character__picture"),
        max_injuries=F("character__max_injuries"),
        roused=F("character__roused"),
    )
    retinues: dict[tuple[int, int | None], Retinue] = {}
    for row in found:
        # Not `Character.state`, which reads damage: every wound would have them all loaded again.
        body = Body(
            full_health=1, health=1, max_injuries=row["max_injuries"], injuries=row["injuries"], roused=row["roused"]
        )
        crest = Crest.of_name(row["name"], row["colour"]).with_picture(row["picture"], viewer.campaign.pk)
        servant = Servant(
            row["character"], row["name"], crest, is_injured=body.injuries > 0, is_down=body.state is not State.UP
        )
        empty = Retinue(row["employer"], row["squad_id"], row["squad_name"], serving=[])
        retinues.setdefault((row["employer"], row["squad_id"]), empty).serving.append(servant)
    return list(retinues.values())


@cached(RETAINER_READS | stats.CONDITION_READS.for_anyone())
def retainers_with_conditions(viewer: Viewer) -> list[tuple[Retinue, list[ConditionTag]]]:
    """Each retinue, with a tag for every condition that someone in it has."""
    retinues = retainers(viewer)
    tags = tags_by_character(viewer, [servant.pk for retinue in retinues for servant in retinue.serving])
    tagged = []
    for retinue in retinues:
        distinct = {(tag.condition_id, tag.secret): tag for servant in retinue.serving for tag in tags[servant.pk]}
        tagged.append((retinue, list(distinct.values())))
    return tagged


@cached(READS)
def outlook(viewer: Viewer) -> Outlook:
    schedules = forecast.schedules(viewer, members(viewer), proposals=False)
    return Outlook(
        doing={schedule.character.pk: schedule.now for schedule in schedules},
        due=agenda.agenda(viewer, schedules, viewer.today, viewer.today + MONTH)[:DUE_SHOWN],
    )
