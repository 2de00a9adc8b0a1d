"""Herblore while days pass: brewing, doses that act, and spoilage. Long-term care is in `care_days`."""

import math
from decimal import Decimal

from django.template.defaultfilters import pluralize

from campaigns.log.action import GM
from characters.actions import conditions, health
from characters.actions.season import Season
from characters.models import Activity, Character, Skill
from characters.queries.audiences import openly
from herblore.actions import stores
from herblore.models import Brew, Dose, Part, Preparation
from herblore.queries.aftermath import Aftermath
from rulebook import herblore
from rulebook.health import State


class HerbloreDay:
    def __init__(self, season: Season) -> None:
        self.season = season
        self.action = season.action
        campaign = self.action.campaign
        brews = Brew.objects.filter(campaign=campaign).prefetch_related("parts")
        self.brews = {brew.activity_id: brew for brew in brews}
        self.doses = list(Dose.objects.filter(campaign=campaign))
        self.batches = list(Preparation.objects.filter(campaign=campaign))

    def healing_batches_of(self, owner: Character) -> list[Preparation]:
        return [
            batch
            for batch in self.batches
            if batch.owner_id == owner.pk and batch.effect == herblore.HEALING and batch.doses
        ]

    def brew(self, chemist: Character, activity: Activity) -> bool:
        """A day makes as many ounces as the chemist has notches. Returns whether the day is spent on it."""
        notches = chemist.notches_as(Skill.Role.CHEMIST)
        if not notches:
            self.season.give_up(chemist, activity, "it takes a Chemist")
            return False
        brew = self.brews[activity.pk]
        parts = list(brew.parts.all())
        stock = dict(chemist.herb_stock.values_list("part_id", "ounces"))
        doses_in_stock = min(int(stock.get(part.pk, 0) // part.dose) for part in parts)
        if not doses_in_stock:
            self.season.give_up(chemist, activity, "the herbs have run out")
            return False
        ounces_a_dose = sum((part.dose for part in parts), Decimal(0))
        brew.in_the_still += notches
        made = min(int(brew.in_the_still // ounces_a_dose), brew.doses_left, doses_in_stock)
        brew.in_the_still -= made * ounces_a_dose
        brew.doses_left -= made
        brew.save(update_fields=["in_the_still", "doses_left"])
        if made:
            self._bottle(chemist, brew, parts, made)
        # The days follow the work, since a new notch speeds it.
        activity.days = activity.done + 1
        if brew.doses_left:
            ounces_left = ounces_a_dose * brew.doses_left - brew.in_the_still
            activity.days += max(1, math.ceil(ounces_left / notches))
        self.season.changed(activity, "days")
        return True

    def _bottle(self, chemist: Character, brew: Brew, parts: list[Part], doses: int) -> None:
        """Each dose takes its herbs from stock, and is dated, on the day that it is finished."""
        for part in parts:
            stores.change_stock(self.action, chemist, part, -part.dose * doses)
        batch = Preparation.objects.create(
            campaign=self.action.campaign,
            owner=chemist,
            brewer=chemist,
            made_on=self.action.today + 1,
            doses=doses,
            **brew.recipe,
        )
        self.batches.append(batch)
        self.season.digests[chemist].counts["{} dose brewed|{} doses brewed"] += doses

    def let_doses_act(self) -> None:
        due = [dose for dose in self.doses if dose.acts_on <= self.action.today]
        for dose in due:
            drinker = self.season.characters[dose.drinker_id]
            if drinker.state is not State.DEAD:
                self._act_on(drinker, dose)
            self.doses.remove(dose)
            dose.delete()

    def _act_on(self, drinker: Character, dose: Dose) -> None:
        """Of a condition, the players learn only that it has come. Where it came from stays the GM's to tell."""
        condition = Aftermath.of(dose).condition
        if dose.effect == herblore.HEALING:
            self._heal(drinker, dose)
        elif dose.effect == herblore.POISON:
            self._poison(drinker, dose)
        elif condition:
            self.action.tell("herbs", f"{dose.label()} acts on {drinker}.", GM, about=[drinker])
        else:
            text = f"{dose.label()} acts on {drinker}. What it does is for the GM to say."
            self.action.tell("herbs", text, GM, about=[drinker])
        if condition and drinker.state is not State.DEAD:
            conditions.cause(self.action, drinker, condition)

    def _heal(self, drinker: Character, dose: Dose) -> None:
        """An injury gains from only one healing tonic."""
        days = herblore.tonic_days_sooner(dose.herbs)
        injuries = [injury for injury in drinker.injury_list if not injury.had_tonic]
        for injury in injuries:
            injury.heals_on -= days
            injury.had_tonic = True
            self.season.changed(injury, "heals_on", "had_tonic")
        if injuries:
            self.season.tell(drinker, f"A tonic acts on {drinker}: recovery comes {days} days sooner.", "herbs")
        else:
            self.season.tell(drinker, f"A tonic acts on {drinker}: no injury is left that it can help.", "herbs")

    def _poison(self, drinker: Character, dose: Dose) -> None:
        count = herblore.poison_injuries(dose.herbs)
        bearable = health.injuries_short_of_death(self.action, drinker)
        if count > bearable:
            options = {"dies": f"{drinker} dies", "spared": f"{drinker} is spared, at death's door"}
            if self.season.decide(f"poison{dose.pk}", f"Poison is about to kill {drinker}.", options) == "spared":
                count = bearable
        consequence = health.injure(self.action, drinker, count)
        text = f"{drinker} takes poison{consequence.words or ', and is spared'}."
        self.action.tell("health", text, openly(drinker), about=[drinker], facts=consequence.facts)

    def spoil(self) -> None:
        self.batches = [batch for batch in self.batches if batch.doses]  # The rows of empty ones are gone already.
        spoiled = [batch for batch in self.batches if not herblore.potent(batch.made_on, self.action.today)]
        for batch in spoiled:
            owner = self.season.characters[batch.owner_id]
            self.season.digests[owner].counts["{} dose spoiled|{} doses spoiled"] += batch.doses
            self.season.falls_due(f"{owner}'s {batch.label()} spoils ({batch.doses} dose{pluralize(batch.doses)}).")
            self.batches.remove(batch)
            batch.delete()
