"""Whether a tonic will take."""

from dataclasses import dataclass

from characters.models import Character, Skill
from herblore.models import Preparation
from rulebook import conditions
from rulebook.conditions import Bearer
from rulebook.house import House
from rulebook.ladder import AnyRank
from rulebook.skill_tests import Ability, difficulty
from rulebook.working import Sum


@dataclass(frozen=True)
class BrewersTest:
    """The brewer's Chemist against the DV of the drinker's Athlete rank, with the conditions that both have today."""

    brewer: Character
    skill: Skill
    ability: Ability
    drinker: Character
    drinkers_skill: Skill | None
    drinkers_rank: AnyRank
    set_dv: int | None
    brewers_conditions: Bearer
    drinkers_conditions: Bearer

    @classmethod
    def of(cls, preparation: Preparation, drinker: Character, set_dv: int | None, house: House) -> "BrewersTest":
        brewer = preparation.brewer or preparation.owner
        if brewer == drinker:
            brewer = drinker  # One object, so that there is one list of their conditions to keep up to date.
        roles = (Skill.Role.CHEMIST, Skill.Role.ATHLETE)
        skills = list(Skill.objects.filter(campaign_id=brewer.campaign_id, role__in=roles))
        chemist = _best(brewer, skills, Skill.Role.CHEMIST)
        assert chemist
        athlete = _best(drinker, skills, Skill.Role.ATHLETE)
        drinkers_conditions = drinker.bearer(athlete)
        if drinker.hidden:  # Even a goon's, which show only in a fight.
            drinkers_conditions = drinkers_conditions.in_secret()
        return cls(
            brewer=brewer,
            skill=chemist,
            ability=brewer.ability(chemist, house),
            drinker=drinker,
            drinkers_skill=athlete,
            drinkers_rank=house.ladder.of(drinker.notches_as(Skill.Role.ATHLETE)),
            set_dv=set_dv,
            brewers_conditions=brewer.bearer(chemist),
            drinkers_conditions=drinkers_conditions,
        )

    @property
    def dv(self) -> Sum:
        return self._dv(self.brewers_conditions)

    def dv_told_to(self, player_id: int | None) -> Sum:
        """A player may not know who brewed it, and the brewer's conditions would tell them."""
        if player_id == self.brewer.player_id:
            return self.dv
        return self._dv(self.brewers_conditions.in_secret())

    def _dv(self, brewers: Bearer) -> Sum:
        modifiers = conditions.modifiers(brewers, self.drinkers_conditions)
        rank = self.drinkers_rank
        return difficulty(rank, modifiers, f"{rank.label} Athlete").overridden(self.set_dv)


def _best(character: Character, skills: list[Skill], role: Skill.Role) -> Skill | None:
    in_that_role = [skill for skill in skills if skill.role == role]
    return max(in_that_role, key=lambda skill: character.track(skill).notches, default=None)
