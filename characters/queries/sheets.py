"""A character's skills as the screens list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.models import Character, Skill, Track
from rulebook import insight
from rulebook.house import House
from rulebook.ranks import MOST_NOTCHES
from rulebook.skill_tests import Ability

UNTOUCHED = Track()


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    ability: Ability
    labels: str
    tallies: int
    cost: int
    """The tallies that the next notch costs, or 0 where insight cannot give it."""


@dataclass(frozen=True)
class Skills:
    trained: list[SkillLine]
    untrained: list[SkillLine]


def line(character: Character, skill: Skill, house: House) -> SkillLine:
    track = next((one for one in character.track_list if one.skill_id == skill.pk), UNTOUCHED)
    stuck = track.notches == MOST_NOTCHES or insight.barred(track.notches, house)
    ability = Ability(track.notches, getattr(character, skill.aptitude))
    return SkillLine(skill, ability, track.labels, track.tallies, 0 if stuck else insight.cost(track.notches, house))


def skills_of(character: Character, skills: Iterable[Skill], house: House) -> Skills:
    """By name, not by rank, so that a new notch never moves a button under someone's thumb."""
    lines = [line(character, skill, house) for skill in skills]
    return Skills([one for one in lines if one.ability.notches], [one for one in lines if not one.ability.notches])
