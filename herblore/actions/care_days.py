"""Long-term care, while days pass."""

from collections import defaultdict

from characters.actions.days import hasten
from characters.models import Activity, Character
from cities.actions.stays import PlacesDay
from herblore.actions import stores
from herblore.actions.days import HerbloreDay
from herblore.models import Patient
from herblore.queries import shelves
from herblore.queries.shelves import Course, Supply
from rulebook import herblore
from rulebook.health import State


class CareDay:
    def __init__(self, places: PlacesDay, herbs: HerbloreDay) -> None:
        self.places = places
        self.herbs = herbs
        self.season = places.season
        self.patients: dict[int, list[Patient]] = defaultdict(list)
        """By the id of the activity."""
        for patient in Patient.objects.filter(campaign=self.season.action.campaign):
            self.patients[patient.activity_id].append(patient)

    def tend(self, chemist: Character, activity: Activity) -> bool:
        """Doses are taken on the first day, and the gain comes on the last. Returns whether the day is spent on it."""
        season = self.season
        if not activity.done and not self._begin(chemist, activity):
            return False
        stay = self.places.stays.get(activity.pk)
        for patient in list(self.patients[activity.pk]):
            character = season.characters[patient.character_id]
            if not self._is_within_reach(chemist, patient):
                season.tell(character, f"{character} is too far from {chemist.public_name}, and loses the week's care.")
                self._discharge(patient)
                continue
            if stay and stay.block.kind.restful:
                season.rested.add(character)
            if activity.left == 1 and character.injury_list:
                days = herblore.care_days_sooner(patient.herbs)
                hasten(season, character, days)
                season.digests[character].counts["recovery {} days sooner for long-term care"] += days
        return True

    def release_patients(self) -> None:
        """Care that has ended, or been given up, frees its patients for another's."""
        going_on = {activity.pk for queue in self.season.queues.values() for activity in queue if activity.left}
        for ended in self.patients.keys() - going_on:
            del self.patients[ended]

    def _begin(self, chemist: Character, activity: Activity) -> bool:
        """Returns whether it goes ahead."""
        patients = self.patients[activity.pk]
        for patient in list(patients):
            if not self._admit(chemist, patient):
                self._discharge(patient)
        if not patients:
            self.season.give_up(chemist, activity, "no patient who needs it is there")
            return False
        courses = self._courses_for(chemist, activity, patients)
        if not courses:
            why = f"each patient needs {herblore.CARE_DOSES} doses of one healing preparation"
            self.season.give_up(chemist, activity, why)
            return False
        for patient in patients[len(courses) :]:
            self._discharge(patient)
        for patient, course in zip(patients, courses, strict=False):
            batches = [batch for batch in self.herbs.healing_batches_of(chemist) if batch.name == course.name]
            stores.take(Supply(batches), herblore.CARE_DOSES)
            patient.herbs = course.herbs
            patient.save(update_fields=["herbs"])
        return True

    def _admit(self, chemist: Character, patient: Patient) -> bool:
        """Whether they need care, and are there for it. One who needs it and is away is told so."""
        character = self.season.characters[patient.character_id]
        is_there = self._is_within_reach(chemist, patient)
        if not character.injury_list or character.state is State.DEAD or self._is_tended(character):
            return False
        if not is_there:
            self.season.tell(character, f"{character} is too far from {chemist.public_name}, and goes without care.")
        return is_there

    def _courses_for(self, chemist: Character, activity: Activity, patients: list[Patient]) -> list[Course]:
        """Empty if there are too few to go round and the GM would rather give up."""
        healing = self.herbs.healing_batches_of(chemist)
        courses = shelves.courses((batch.name, batch.herbs, batch.doses) for batch in healing)
        if 0 < len(courses) < len(patients):
            question = f"{chemist} has healing doses for only {len(courses)} of {len(patients)} patients."
            first = [self.season.characters[patient.character_id].name for patient in patients[: len(courses)]]
            options = {"some": f"Tend only {', '.join(first)}", "drop": "Give up the care"}
            if self.season.decide(f"short{activity.pk}", question, options) == "drop":
                return []
        return courses

    def _is_tended(self, character: Character) -> bool:
        """Whether they have taken their doses for a week of care that is still going on."""
        everyone = [patient for patients in self.patients.values() for patient in patients]
        return any(patient.herbs and patient.character_id == character.pk for patient in everyone)

    def _is_within_reach(self, chemist: Character, patient: Patient) -> bool:
        character = self.season.characters[patient.character_id]
        if self.places.on_the_road(character):
            return False
        here = self.places.of(chemist)
        there = self.places.of(character)
        if not (here and there) or here.is_near(there):
            return True
        question = f"{chemist} is at {here.place}, and the patient {character} is at {there.place}."
        options = {"drop": f"{character} goes without", "go": "Allow the care"}
        return self.season.decide(f"apart{patient.pk}", question, options) == "go"

    def _discharge(self, patient: Patient) -> None:
        self.patients[patient.activity_id].remove(patient)
        patient.delete()
