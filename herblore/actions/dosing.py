"""Giving a tonic."""

from dataclasses import dataclass

from campaigns.log.action import GM, Action, Audience
from characters.actions import tallies
from characters.models import Character, HeldTally, Skill
from characters.queries.audiences import privately
from herblore.actions import stores
from herblore.models import Dose, Preparation
from herblore.queries import herbal
from herblore.queries.herbal import Kind
from rulebook import herblore
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.ranks import Rank
from rulebook.skill_tests import Ability, difficulty
from rulebook.working import Sum

ONSET = Pool((3,))


@dataclass(frozen=True)
class Trial:
    """The brewer's Chemist against the DV of the drinker's Athlete rank."""

    brewer: Character
    skill: Skill
    dv: Sum

    @classmethod
    def of(cls, preparation: Preparation, drinker: Character, set_dv: int | None) -> "Trial":
        brewer = preparation.brewer or preparation.owner
        skills = Skill.objects.filter(campaign_id=brewer.campaign_id, role=Skill.Role.CHEMIST)
        rank = Rank.of(drinker.notches_as(Skill.Role.ATHLETE))
        dv = difficulty(rank, label=f"{rank.label} Athlete").overridden(set_dv)
        return cls(brewer, max(skills, key=lambda skill: brewer.track(skill).notches), dv)

    @property
    def ability(self) -> Ability:
        return self.brewer.ability(self.skill)


@dataclass(frozen=True)
class Giving:
    """What the GM said on the form."""

    doses: int
    overdose: str = ""
    rebound: str = ""
    real_dice: int | None = None
    onset: int | None = None
    set_dv: int | None = None


def give(action: Action, kind: Kind, drinker: Character, giving: Giving) -> None:
    """The right dose is the drinker's weight class. Too few do nothing; for too many, the GM says what happens."""
    preparation, right = kind.first, drinker.weight_class
    owner, trial = preparation.owner, Trial.of(preparation, drinker, giving.set_dv)
    if drinker.state is State.DEAD:
        raise RuleError(f"{drinker} is dead.", "drinker")
    if giving.doses > right and not giving.overdose:
        raise RuleError(f"That is more than the right dose of {right}. Say what happens.", "overdose")
    stores.take(kind, giving.doses)
    tell = _Teller(action, preparation, drinker, [owner, trial.brewer])
    tell(f"{{}} swallows {giving.doses} dose{'s' * (giving.doses != 1)} of {{}}.", with_label=True)
    if giving.doses < right:
        tell("For {} it is too little, and does nothing.")
    elif giving.doses > right and giving.overdose != "works":
        tell(
            "For {} it is too much" + (", and rebounds: " if giving.rebound else ", and does nothing."), giving.rebound
        )
    else:
        _try(action, preparation, drinker, trial, giving, tell)


class _Teller:
    """A healing tonic is known to all concerned. Any other is kept from its drinker's player until it acts."""

    def __init__(self, action: Action, recipe: Preparation, drinker: Character, givers: list[Character]) -> None:
        self.action, self.recipe, self.drinker = action, recipe, drinker
        self.is_open = recipe.effect == herblore.HEALING
        told = [*givers, drinker] if self.is_open else [one for one in givers if one.player_id != drinker.player_id]
        self.told = {one.player_id: one for one in told if one.player_id}

    def __call__(self, template: str, tail: str = "", with_label: bool = False, working: tuple[Sum, ...] = ()) -> None:
        hearers = [(GM, self.drinker.name, True)]
        for player, one in self.told.items():
            hearers.append(
                (Audience(gm=False, player_id=player), self.drinker.public_name, with_label and herbal.knows_lore(one))
            )
        for audience, name, knows in hearers:
            text = template.format(name, self.recipe.label(knows)) + tail
            self.action.tell("herbs", text, audience, about=[self.drinker, self.recipe.owner], working=working)


def _try(action: Action, recipe: Preparation, drinker: Character, trial: Trial, giving: Giving, tell: _Teller) -> None:
    roll = trial.ability.roll(action.house, action.die, giving.real_dice)
    took = roll.meets(trial.dv.value)
    result = f": {roll.total} against {trial.dv.value}, {'success' if took else 'failure'}."
    tell("The brewer tests Chemist against {}", result, working=(roll.working, trial.dv))
    earns_a_tally = roll.critical and trial.brewer.in_play
    if earns_a_tally and not tell.is_open and trial.brewer.player_id and trial.brewer.player_id == drinker.player_id:
        # A tally now would tell this player that something was brewed for one of their own.
        HeldTally.objects.create(
            campaign=action.campaign,
            character=trial.brewer,
            skill=trial.skill,
            secret=True,
            result=f"{trial.brewer} tests {trial.skill}{result}",
        )
    elif earns_a_tally:
        tallies.mark(action, trial.brewer, trial.skill, "a critical")
    if took:
        acts_on = action.today + ONSET.throw(action.die, giving.onset).total
        Dose.objects.create(campaign=action.campaign, drinker=drinker, acts_on=acts_on, **recipe.recipe)
        action.tell(
            "herbs",
            f"It will act on {action.date(acts_on)}.",
            privately(drinker) if tell.is_open else GM,
            about=[drinker],
        )
