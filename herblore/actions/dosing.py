"""Giving a tonic."""

from dataclasses import dataclass
from enum import StrEnum

from django.template.defaultfilters import pluralize

from campaigns.log.action import GM, Action, Audience
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import conditions, spending, tallies
from characters.models import Character, HeldTally
from characters.queries.audiences import privately
from herblore.actions import stores
from herblore.models import Dose, Preparation
from herblore.queries import herbal
from herblore.queries.aftermath import Aftermath
from herblore.queries.shelves import Supply
from herblore.queries.tonics import BrewersTest
from rulebook import herblore
from rulebook.dice import Pool
from rulebook.errors import RuleError
from rulebook.health import State
from rulebook.working import Sum

ONSET = Pool((3,))


class Overdose(StrEnum):
    """The GM's answers to too many doses. The last two put on the condition that the herbal names for it."""

    WORKS = "works"
    FAILS = "fails"
    REBOUNDS = "rebounds"
    WORKS_AND_REBOUNDS = "both"


@dataclass(frozen=True)
class Giving:
    """What the GM said on the form."""

    doses: int | None = None
    """None is the right dose."""
    overdose: str = ""
    rebound: str = ""
    real_dice: int | None = None
    onset: int | None = None
    set_dv: int | None = None


def give(action: Action, supply: Supply, drinker: Character, giving: Giving) -> None:
    """The right dose is the drinker's weight class. Too few do nothing; for too many, the GM says what happens."""
    right = drinker.weight_class
    doses = giving.doses or right
    if drinker.state is State.DEAD:
        raise RuleError(f"{drinker} is dead.", "drinker")
    if doses > right and not giving.overdose:
        raise RuleError(f"That is more than the right dose of {right}. Say what happens.", "overdose")
    dosing = _Dosing(
        action, supply.oldest, drinker, BrewersTest.of(supply.oldest, drinker, giving.set_dv, action.house)
    )
    stores.take(supply, doses)
    dosing.tell_of_swallowing(doses)
    if doses < right:
        dosing.tell("For ", " it is too little, and does nothing.")
    elif doses == right or giving.overdose == Overdose.WORKS:
        dosing.put_to_the_test(giving)
    elif giving.overdose in (Overdose.REBOUNDS, Overdose.WORKS_AND_REBOUNDS):
        dosing.rebound_with_a_condition(giving)
    elif giving.rebound:
        dosing.tell("For ", f" it is too much, and rebounds: {giving.rebound}")
    else:
        dosing.tell("For ", " it is too much, and does nothing.")


@dataclass(frozen=True)
class _Dosing:
    action: Action
    recipe: Preparation
    drinker: Character
    test: BrewersTest

    @property
    def is_secret(self) -> bool:
        """A healing tonic is known to all concerned. Any other is kept from its drinker's player until it acts."""
        return self.recipe.effect != herblore.HEALING

    def put_to_the_test(self, giving: Giving) -> None:
        dv = self.test.dv
        roll = self.test.ability.roll(self.action.house, self.action.die, giving.real_dice)
        took = roll.meets(dv.value)
        result = f": {roll.total} against {dv.value}, {'success' if took else 'failure'}."
        # Those who are told may not know who brewed it.
        shown = ShownRoll.of_roll("The brewer", "Chemist", roll).judged(dv.value, took)
        opening = "The brewer tests Chemist against "
        self._log(GM, opening + self.drinker.name + result, (roll.working, dv), shown)
        for audience in self._players_told():
            working = roll.working, self.test.dv_told_to(audience.player_id)
            self._log(audience, opening + self.drinker.public_name + result, working, shown)
        parts = spending.Part(self.test.brewer, self.test.skill), spending.Part(self.drinker, self.test.drinkers_skill)
        spending.after_roll(self.action, parts, self.is_secret)
        if roll.critical and self.test.brewer.in_play:
            self._reward_the_brewer(result)
        if took:
            self._begin_to_act(giving.onset)

    def rebound_with_a_condition(self, giving: Giving) -> None:
        """It comes at once, but after any test, which it would otherwise change. Only `apply` may name it."""
        condition = Aftermath.of(self.recipe).overdose
        if not condition:
            raise RuleError("The herbal names no condition for too much of this. Say what happens.", "overdose")
        if giving.rebound:
            self.tell("For ", f" it is too much, and rebounds: {giving.rebound}")
        else:
            self.tell("For ", " it is too much.")
        if giving.overdose == Overdose.WORKS_AND_REBOUNDS:
            self.put_to_the_test(giving)
        conditions.cause(self.action, self.drinker, condition)

    def _reward_the_brewer(self, result: str) -> None:
        brewer, skill = self.test.brewer, self.test.skill
        if self.is_secret and brewer.player_id and brewer.player_id == self.drinker.player_id:
            # A tally now would tell this player that something was brewed for one of their own.
            HeldTally.objects.create(
                campaign=self.action.campaign,
                character=brewer,
                skill=skill,
                secret=True,
                result=f"{brewer} tests {skill}{result}",
            )
        else:
            tallies.mark(self.action, brewer, skill, "a critical")

    def _begin_to_act(self, real_dice: int | None) -> None:
        action = self.action
        acts_on = action.today + ONSET.throw(action.die, real_dice).total
        Dose.objects.create(campaign=action.campaign, drinker=self.drinker, acts_on=acts_on, **self.recipe.recipe)
        audience = GM if self.is_secret else privately(self.drinker)
        action.tell("herbs", f"It will act on {action.date(acts_on)}.", audience, about=[self.drinker])

    def tell_of_swallowing(self, doses: int) -> None:
        """A player learns a hidden effect only if their own character knows the lore."""
        swallows = f"swallows {doses} dose{pluralize(doses)} of"
        self._log(GM, f"{self.drinker.name} {swallows} {self.recipe.label()}.")
        for audience, character in self._players_told().items():
            label = self.recipe.label(herbal.knows_lore(character))
            self._log(audience, f"{self.drinker.public_name} {swallows} {label}.")

    def tell(self, before_name: str, after_name: str) -> None:
        """A sentence about the drinker, under the name that each hearer knows."""
        self._log(GM, before_name + self.drinker.name + after_name)
        for audience in self._players_told():
            self._log(audience, before_name + self.drinker.public_name + after_name)

    def _players_told(self) -> dict[Audience, Character]:
        """Each with the character through whom they know of it."""
        concerned = [self.recipe.owner, self.test.brewer, self.drinker]
        if self.is_secret:
            concerned = [character for character in concerned if character.player_id != self.drinker.player_id]
        return {
            Audience(gm=False, player_id=character.player_id): character
            for character in concerned
            if character.player_id
        }

    def _log(self, audience: Audience, text: str, working: tuple[Sum, ...] = (), roll: ShownRoll | None = None) -> None:
        self.action.tell("herbs", text, audience, about=[self.drinker, self.recipe.owner], working=working, roll=roll)
