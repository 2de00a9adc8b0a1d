"""Whose ranks, notches, health, healing or training a change of rules moves."""

from collections import defaultdict
from dataclasses import dataclass

from campaigns.viewer import Viewer
from characters.models import Activity, Character, Injury, Skill, Track
from rulebook import health
from rulebook.house import House
from screens.queries.workshop.differences import Difference


@dataclass(frozen=True)
class Standing:
    """What the rules bear on at one moment, and those rules."""

    house: House
    notches: dict[tuple[int, int], int]
    """By the ids of the character and the skill."""
    injuries: list[Injury]
    training: list[Activity]


@dataclass(frozen=True)
class Touched:
    character: Character
    differences: list[Difference]


def standing_of(viewer: Viewer) -> Standing:
    tracks = Track.objects.filter(campaign=viewer.campaign, notches__gt=0).values_list("character", "skill", "notches")
    return Standing(
        house=viewer.house,
        notches={(character, skill): notches for character, skill, notches in tracks},
        injuries=list(Injury.objects.filter(campaign=viewer.campaign)),
        training=list(Activity.objects.filter(campaign=viewer.campaign, kind=Activity.Kind.TRAIN)),
    )


def touched_between(viewer: Viewer, before: Standing, after: Standing) -> list[Touched]:
    """The players' people come first."""
    skills = list(Skill.objects.filter(campaign=viewer.campaign).only("name", "role"))
    athletics = [skill.pk for skill in skills if skill.role == Skill.Role.ATHLETE]
    of_skills = _of_skills(skills, before, after)
    of_days = _of_days(viewer, before, after)
    shown = ("campaign", "name", "colour", "picture", "is_npc", "player", "set_health", "damage")
    touched = []
    for character in Character.objects.filter(campaign=viewer.campaign).only(*shown):
        old, new = (_full_health(character, athletics, standing) for standing in (before, after))
        differences = of_skills[character.pk] + of_days[character.pk]
        if old != new:
            differences.insert(0, Difference("Health", _health(character, old), _health(character, new)))
        if differences:
            touched.append(Touched(character, differences))
    return sorted(touched, key=lambda person: (person.character.is_npc, person.character.player_id is None))


def _of_skills(skills: list[Skill], before: Standing, after: Standing) -> defaultdict[int, list[Difference]]:
    """A rank that is only renamed is still the same rank."""
    names = {skill.pk: skill.name for skill in skills}
    found = defaultdict(list)
    for (character, skill), notches in after.notches.items():
        had = before.notches[character, skill]
        old, new = before.house.ladder.of(had), after.house.ladder.of(notches)
        if had != notches:
            found[character].append(Difference(f"{names[skill]} notches", str(had), str(notches)))
        if old != new:
            found[character].append(Difference(names[skill], old.label, new.label))
    for differences in found.values():
        differences.sort(key=lambda difference: difference.label)
    return found


def _of_days(viewer: Viewer, before: Standing, after: Standing) -> defaultdict[int, list[Difference]]:
    found = defaultdict(list)
    heals_on = {injury.pk: injury.heals_on for injury in before.injuries}
    for injury in after.injuries:
        if injury.heals_on != heals_on[injury.pk]:
            old, new = viewer.date(heals_on[injury.pk]), viewer.date(injury.heals_on)
            found[injury.character_id].append(Difference("An injury heals on", str(old), str(new)))
    days = {activity.pk: activity.days for activity in before.training}
    for activity in after.training:
        if activity.days != days[activity.pk]:
            moved = Difference(f"{activity.label}, in days", str(days[activity.pk]), str(activity.days))
            found[activity.character_id].append(moved)
    return found


def _full_health(character: Character, athletics: list[int], standing: Standing) -> int:
    notches = max((standing.notches.get((character.pk, skill), 0) for skill in athletics), default=0)
    return health.full_health(notches, standing.house).overridden(character.set_health).value


def _health(character: Character, full_health: int) -> str:
    if character.damage:
        return f"{character.health_left(full_health)} of {full_health}"
    return str(full_health)
