"""Whether a tonic will take."""

from dataclasses import dataclass

from characters.models import Character, Skill
from herblore.models import Preparation
from rulebook.house import House
from rulebook.skill_tests import Ability, difficulty
from rulebook.working import Sum


@dataclass(frozen=True)
class BrewersTest:
    """The brewer's Chemist against the DV of the drinker's Athlete rank."""

    brewer: Character
    skill: Skill
    ability: Ability
    dv: Sum

    @classmethod
    def of(cls, preparation: Preparation, drinker: Character, set_dv: int | None, house: House) -> "BrewersTest":
        brewer = preparation.brewer or preparation.owner
        skills = Skill.objects.filter(campaign_id=brewer.campaign_id, role=Skill.Role.CHEMIST)
        best = max(skills, key=lambda skill: brewer.track(skill).notches)
        rank = house.ladder.of(drinker.notches_as(Skill.Role.ATHLETE))
        dv = difficulty(rank, label=f"{rank.label} Athlete").overridden(set_dv)
        return cls(brewer, best, brewer.ability(best, house), dv)
