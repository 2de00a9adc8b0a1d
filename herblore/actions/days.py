"""Herblore while days pass: brewing, care, doses that act, and spoilage."""

import math
from collections import defaultdict
from decimal import Decimal

from campaigns.log.action import GM
from characters.actions import health
from characters.actions.days import hasten
from characters.models import Activity, Character, Skill
from characters.queries.audiences import openly
from cities.actions.stays import Places
from herblore.actions import stores
from herblore.models import Brew, Dose, Patient, Preparation
from herblore.queries import herbal
from rulebook import herblore
from rulebook.health import State


class HerbloreDay:
    def __init__(self, places: Places) -> None:
        self.places, self.season, self.action = places, places.season, places.season.action
        campaign = self.action.campaign
        self.brews = {one.activity_id: one for one in Brew.objects.filter(campaign=campaign).prefetch_related("parts")}
        self.doses = list(Dose.objects.filter(campaign=campaign))
        self.shelves = list(Preparation.objects.filter(campaign=campaign))
        self.patients: dict[int, list[Patient]] = defaultdict(list)
        for patient in Patient.objects.filter(campaign=campaign):
            self.patients[patient.activity_id].append(patient)

    def brew(self, chemist: Character, activity: Activity) -> bool:
        """A day makes as many ounces as the chemist has notches. Each dose is dated the day it is finished."""
        season, brew = self.season, self.brews[activity.pk]
        parts, notches = list(brew.parts.all()), chemist.notches_as(Skill.Role.CHEMIST)
        stock = dict(chemist.herb_stock.values_list("part_id", "ounces"))
        possible = min(int(stock.get(part.pk, 0) // part.dose) for part in parts)
        if not (notches and possible):
            season.give_up(chemist, activity, "the herbs have run out" if notches else "it takes a Chemist")
            return False
        dose = sum((part.dose for part in parts), Decimal(0))
        made = min(int((brew.in_the_still + notches) // dose), brew.doses_left, possible)
        brew.in_the_still, brew.doses_left = brew.in_the_still + notches - made * dose, brew.doses_left - made
        brew.save(update_fields=["in_the_still", "doses_left"])
        if made:
            for part in parts:
                stores.change_stock(self.action, chemist, part, -part.dose * made)
            batch = Preparation(
                campaign=self.action.campaign,
                owner=chemist,
                brewer=chemist,
                made_on=self.action.today + 1,
                doses=made,
                **brew.recipe,
            )
            batch.save()
            self.shelves.append(batch)
            season.digests[chemist].counts["{} dose brewed|{} doses brewed"] += made
        # The days follow the work, since a new notch speeds it.
        days_left = math.ceil((dose * brew.doses_left - brew.in_the_still) / notches)
        activity.days = activity.done + 1 + (max(1, days_left) if brew.doses_left else 0)
        season.changed(activity, "days")
        return True

    def care(self, chemist: Character, activity: Activity) -> bool:
        """Doses are taken on the first day, and the gain comes on the last."""
        season, patients = self.season, self.patients[activity.pk]
        if not activity.done and not self._begin_care(chemist, activity, patients):
            return False
        stay = self.places.stays.get(activity.pk)
        for patient in list(patients):
            character = season.characters[patient.character_id]
            if self.places.on_the_road(character) or not self._within_reach(chemist, character, patient):
                season.tell(character, f"{character} is too far from {chemist.public_name}, and loses the week's care.")
                self._discharge(patients, patient)
                continue
            if stay and stay.block.kind.restful:
                season.rested.add(character)
            if activity.left == 1 and character.injury_list:
                days = herblore.care_days_sooner(patient.herbs)
                hasten(season, character, days)
                season.digests[character].counts["recovery {} days sooner for long-term care"] += days
        return True

    def _within_reach(self, chemist: Character, character: Character, patient: Patient) -> bool:
        here, there = self.places.of(chemist), self.places.of(character)
        if not (here and there) or here.is_near(there):
            return True
        question = f"{chemist} is at {here.place}, and the patient {character} is at {there.place}."
        options = {"drop": f"{character} goes without", "go": "Allow the care"}
        return self.season.decide(f"apart{patient.pk}", question, options) == "go"

    def _begin_care(self, chemist: Character, activity: Activity, patients: list[Patient]) -> bool:
        season = self.season
        for patient in list(patients):
            character = season.characters[patient.character_id]
            is_tended = any(
                one.herbs and one.character_id == character.pk for week in self.patients.values() for one in week
            )
            is_away = self.places.on_the_road(character) or not self._within_reach(chemist, character, patient)
            needs_it = character.injury_list and character.state is not State.DEAD and not is_tended
            if needs_it and is_away:
                season.tell(character, f"{character} is too far from {chemist.public_name}, and goes without care.")
            if is_away or not needs_it:
                self._discharge(patients, patient)
        healing = [
            one for one in self.shelves if one.owner_id == chemist.pk and one.effect == herblore.HEALING and one.doses
        ]
        weeks = herbal.courses((one.name, one.herbs, one.doses) for one in healing)
        if 0 < len(weeks) < len(patients):
            question = f"{chemist} has healing doses for only {len(weeks)} of {len(patients)} patients."
            names = ", ".join(str(season.characters[one.character_id]) for one in patients[: len(weeks)])
            if (
                season.decide(
                    f"short{activity.pk}", question, {"some": f"Tend only {names}", "drop": "Give up the care"}
                )
                == "drop"
            ):
                weeks = []
        if not (weeks and patients):
            why = (
                f"each patient needs {herblore.CARE_DOSES} doses of one healing preparation"
                if patients
                else "no patient who needs it is there"
            )
            season.give_up(chemist, activity, why)
            return False
        for patient in patients[len(weeks) :]:
            self._discharge(patients, patient)
        for patient, (name, herbs) in zip(patients, weeks, strict=False):
            stores.take(herbal.Kind([one for one in healing if one.name == name and one.doses]), herblore.CARE_DOSES)
            patient.herbs = herbs
            patient.save(update_fields=["herbs"])
        return True

    def _discharge(self, patients: list[Patient], patient: Patient) -> None:
        patients.remove(patient)
        patient.delete()

    def take_effect(self) -> None:
        """Doses act. Care that has ended, or been given up, frees its patients for another's."""
        going_on = {one.pk for queue in self.season.queues.values() for one in queue if one.left}
        self.patients = defaultdict(list, {pk: week for pk, week in self.patients.items() if pk in going_on})
        for dose in [one for one in self.doses if one.acts_on <= self.action.today]:
            drinker = self.season.characters[dose.drinker_id]
            if drinker.state is State.DEAD:
                pass
            elif dose.effect == herblore.HEALING:
                self._heal(drinker, dose)
            elif dose.effect == herblore.POISON:
                self._poison(drinker, dose)
            else:
                self.action.tell(
                    "herbs",
                    f"{dose.label()} acts on {drinker}. What it does is for the GM to say.",
                    GM,
                    about=[drinker],
                )
            self.doses.remove(dose)
            dose.delete()

    def _heal(self, drinker: Character, dose: Dose) -> None:
        """An injury gains from only one healing tonic."""
        days, injuries = (
            herblore.tonic_days_sooner(dose.herbs),
            [one for one in drinker.injury_list if not one.had_tonic],
        )
        for injury in injuries:
            injury.heals_on, injury.had_tonic = injury.heals_on - days, True
            self.season.changed(injury, "heals_on", "had_tonic")
        gain = f"recovery comes {days} days sooner" if injuries else "no injury is left that it can help"
        self.season.tell(drinker, f"A tonic acts on {drinker}: {gain}.", "herbs")

    def _poison(self, drinker: Character, dose: Dose) -> None:
        count, bearable = herblore.poison_injuries(dose.herbs), health.injuries_short_of_death(self.action, drinker)
        if count > bearable:
            options = {"dies": f"{drinker} dies", "spared": f"{drinker} is spared, at death's door"}
            if self.season.decide(f"poison{dose.pk}", f"Poison is about to kill {drinker}.", options) == "spared":
                count = bearable
        consequence = health.injure(self.action, drinker, count)
        self.action.tell(
            "health", f"{drinker} takes poison{consequence or ', and is spared'}.", openly(drinker), about=[drinker]
        )

    def spoil(self) -> None:
        for batch in [
            one for one in self.shelves if not (one.doses and herblore.potent(one.made_on, self.action.today))
        ]:
            self.shelves.remove(batch)
            if batch.doses:
                owner = self.season.characters[batch.owner_id]
                self.season.digests[owner].counts["{} dose spoiled|{} doses spoiled"] += batch.doses
                self.season.falls_due(f"{owner}'s {batch.label()} spoils (× {batch.doses}).")
                batch.delete()
