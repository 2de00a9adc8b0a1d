"""A character's skills as the screens list them."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.models import Character, Skill, Track
from rulebook import insight
from rulebook.conditions import Bearer
from rulebook.house import House
from rulebook.ladder import AnyRank
from rulebook.skill_tests import Ability
from rulebook.tasks import Task

UNTOUCHED = Track()
"""Stands for every skill without a row. `Character.track` makes a new blank for each, which is slower."""


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    ability: Ability
    labels: str
    tallies: int
    cost: int
    """The tallies that the next notch costs, or 0 where insight cannot give it."""
    bearer: Bearer

    def dv(self, rank: AnyRank) -> int:
        """Of a task of that rank, with the character's conditions."""
        return Task(rank).dv(self.bearer).value

    @property
    def is_at_the_top(self) -> bool:
        return self.ability.notches == self.ability.ladder.top

    @property
    def next_rank(self) -> AnyRank | None:
        return self.ability.ladder.after(self.ability.rank)

    @property
    def is_a_tally_from_insight(self) -> bool:
        return self.tallies + 1 == self.cost


@dataclass(frozen=True)
class Skills:
    trained: list[SkillLine]
    untrained: list[SkillLine]


def line(character: Character, skill: Skill, house: House) -> SkillLine:
    track = character.saved_track(skill) or UNTOUCHED
    cost = 0
    if track.notches < house.ladder.top and not insight.barred(track.notches, house):
        cost = insight.cost(track.notches, house)
    ability = Ability(track.notches, getattr(character, skill.aptitude), house.ladder)
    return SkillLine(
        skill=skill,
        ability=ability,
        labels=track.labels,
        tallies=track.tallies,
        cost=cost,
        bearer=character.bearer(skill),
    )


def skills_of(character: Character, skills: Iterable[Skill], house: House) -> Skills:
    """By name, not by rank, so that a new notch never moves a button under someone's thumb."""
    lines = [line(character, skill, house) for skill in skills]
    return Skills(
        trained=[line for line in lines if line.ability.notches],
        untrained=[line for line in lines if not line.ability.notches],
    )
