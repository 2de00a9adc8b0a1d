"""The sheet that the builder's choices would give."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.text.alphabet import name_order
from characters.crests import Crest
from characters.models import Character, Skill
from characters.queries import trades
from characters.queries.trades import Stint
from rulebook.health import Body, full_health
from rulebook.house import House
from rulebook.skill_tests import Ability


@dataclass(frozen=True)
class PreviewedSkill:
    skill: Skill
    ability: Ability
    labels: str


@dataclass(frozen=True)
class Preview:
    name: str
    crest: Crest
    body: Body
    skills: list[PreviewedSkill]
    """The best first."""
    stints: Sequence[Stint]

    @property
    def years(self) -> int:
        return sum(stint.trade.years for stint in self.stints)


def preview_of(draft: Character, stints: Sequence[Stint], raised: Sequence[Skill], house: House) -> Preview:
    """`draft` is not saved, and holds only the name, the colour, the aptitudes and the maximum injuries."""
    notches = trades.notches(stints, house.ladder, raised)
    skills = []
    for skill in sorted(notches, key=lambda skill: (-notches[skill], name_order(skill.name))):
        ability = Ability(notches[skill], getattr(draft, skill.aptitude), house.ladder)
        skills.append(PreviewedSkill(skill, ability, trades.labels(stints, skill)))
    athlete = max((count for skill, count in notches.items() if skill.role == Skill.Role.ATHLETE), default=0)
    health = full_health(athlete, house).value
    body = Body(full_health=health, max_injuries=draft.max_injuries, health=health)
    return Preview(name=draft.name, crest=draft.crest, body=body, skills=skills, stints=stints)
