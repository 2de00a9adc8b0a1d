"""Whether a tonic will take."""

from dataclasses import dataclass

from characters.models import Character, Skill
from herblore.models import Preparation
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability, difficulty
from rulebook.working import Sum


@dataclass(frozen=True)
class BrewersTest:
    """The brewer's Chemist against the DV of the drinker's Athlete rank."""

    brewer: Character
    skill: Skill
    dv: Sum

    @classmethod
    def of(cls, preparation: Preparation, drinker: Character, set_dv: int | None) -> "BrewersTest":
        brewer = preparation.brewer or preparation.owner
        skills = Skill.objects.filter(campaign_id=brewer.campaign_id, role=Skill.Role.CHEMIST)
        best = max(skills, key=lambda skill: brewer.track(skill).notches)
        rank = Rank.of(drinker.notches_as(Skill.Role.ATHLETE))
        return cls(brewer, best, difficulty(rank, label=f"{rank.label} Athlete").overridden(set_dv))

    @property
    def ability(self) -> Ability:
        return self.brewer.ability(self.skill)
