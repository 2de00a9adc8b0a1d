"""What plans come to for chemists and their patients. The care panel and the planner share this."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Injury, Retainer
from cities.models import Block, BlockKind, City, Neighborhood, Stay, Whereabouts
from cities.queries import whereabouts
from herblore.models import Brew, Dose, Patient, Preparation
from herblore.queries import shelves
from herblore.queries.recovery import Recovery, Stretch, is_restful
from herblore.queries.shelves import Course
from rulebook import herblore

READS = (
    rows(Character, Injury, Retainer, Activity)
    | rows(Whereabouts, Stay, Block, BlockKind, Neighborhood, City)
    | rows(Brew, Dose, Patient, Preparation)
)
"""All that this module reads."""


@dataclass(frozen=True)
class Plans:
    """One character's activities that nothing holds up."""

    stretches: list[Stretch]
    end: int
    """The day on which they are all done."""
    last_place: Whereabouts | None


@dataclass(frozen=True)
class _WeekOfCare:
    stretch: Stretch
    patient_id: int
    herbs: int
    """In the doses that the patient takes."""


def plans_of(recovery: Recovery, proposals: bool = True) -> Plans:
    """This also adds their restful days to the recovery."""
    queue = recovery.character.activities.select_related("stay__block__kind", "stay__block__neighborhood__city")
    stretches = recovery.follow([activity for activity in queue if proposals or activity.approved])
    if not stretches:
        return Plans([], end=recovery.first_free_day, last_place=recovery.where)
    return Plans(stretches, end=max(stretch.end for stretch in stretches), last_place=stretches[-1].where)


def recovery_of(viewer: Viewer, character: Character) -> Recovery:
    """With nothing counted yet."""
    return Recovery(viewer, character, whereabouts.of(character))


def recoveries(viewer: Viewer, characters: Sequence[Character]) -> dict[int, Recovery]:
    """With the tonics that each has swallowed and the care that is approved for them, but not yet their own plans."""
    where = whereabouts.of_each(characters)
    found = {character.pk: Recovery(viewer, character, where[character.pk]) for character in characters}
    injured = [character.pk for character in characters if character.injury_list]
    if not injured:
        return found
    tonics = Dose.objects.filter(drinker__in=injured, effect=herblore.HEALING)
    for drinker, acts_on, herbs in tonics.values_list("drinker", "acts_on", "herbs"):
        found[drinker].tonics.append((acts_on, herblore.tonic_days_sooner(herbs)))
    if not Patient.exists_in(viewer.campaign):
        return found
    weeks = [week for chemist in _chemists_of(injured) for week in _weeks_of_care(recovery_of(viewer, chemist))]
    for week in sorted(weeks, key=lambda week: (week.stretch.start, week.stretch.activity.character_id)):
        if week.patient_id in found:
            days = range(week.stretch.start, week.stretch.end)
            gain = herblore.care_days_sooner(week.herbs)
            found[week.patient_id].add_care(days, gain, is_restful(week.stretch.activity))
    return found


def out_of_reach(place: Whereabouts | None, day: int, patients: Sequence[Character]) -> dict[Character, str]:
    """The patients who will not be at that place when care begins there, each with a sentence that says so."""
    placed = whereabouts.of_each(patients)
    planned = _first_planned_places(patients)
    absent = {}
    for patient in patients:
        there = placed[patient.pk] or planned.get(patient.pk)
        if there and there.arrives_on is not None and there.arrives_on > day:
            absent[patient] = f"The patient {patient.public_name} will be on the road."
        elif there and place and not place.is_near(there):
            absent[patient] = f"It will be at {place.place}, and the patient {patient.public_name} will not be there."
    return absent


def _first_planned_places(characters: Sequence[Character]) -> dict[int, Whereabouts]:
    """Someone who was never placed goes to the first block in their plans."""
    stays = Stay.objects.filter(activity__character__in=characters, activity__approved=True, activity__paused=False)
    last_first = stays.select_related("activity", "block__neighborhood").order_by("-activity__position")
    return {stay.activity.character_id: Whereabouts(neighborhood=stay.block.neighborhood) for stay in last_first}


def patients_of(care: Activity) -> list[Patient]:
    return list(care.patients.select_related("character__service"))


def _chemists_of(patient_ids: list[int]) -> set[Character]:
    patients = Patient.objects.filter(character__in=patient_ids, activity__approved=True)
    return {patient.activity.character for patient in patients.select_related("activity__character__service")}


def _weeks_of_care(chemist: Recovery) -> Iterator[_WeekOfCare]:
    """For each patient who is within reach and has doses, or will."""
    stretches = plans_of(chemist, proposals=False).stretches
    for number, care in enumerate(stretches):
        if care.activity.kind != Activity.Kind.CARE or care.is_out_of_reach:
            continue
        patients = patients_of(care.activity)
        absent = out_of_reach(care.where, care.start, [patient.character for patient in patients])
        present = [patient for patient in patients if patient.character not in absent]
        if care.activity.done:
            strengths = [patient.herbs for patient in present]
        else:
            strengths = [course.herbs for course in courses_on(care.start, chemist.character, stretches[:number])]
        for patient, herbs in zip(present, strengths, strict=False):
            yield _WeekOfCare(care, patient.character_id, herbs)


def courses_on(day: int, chemist: Character, before: Sequence[Stretch]) -> list[Course]:
    """The weeks of care that there will be potent doses for, after the activities that come before."""
    starts = {stretch.activity: stretch.start for stretch in before if not stretch.is_out_of_reach}
    batches = list(chemist.shelf.filter(effect=herblore.HEALING))
    for brew in Brew.objects.filter(activity__in=starts, effect=herblore.HEALING).select_related("activity"):
        batches += _batches_to_come(brew, starts[brew.activity])
    potent = [batch for batch in batches if herblore.potent(batch.made_on, day)]
    courses = shelves.courses((batch.name, batch.herbs, batch.doses) for batch in potent)
    taken_by_earlier_patients = Patient.objects.filter(activity__in=starts, herbs=0).count()
    return courses[taken_by_earlier_patients:]


def _batches_to_come(brew: Brew, start: int) -> Iterator[Preparation]:
    """An unsaved one for each day of the brew, with its doses spread evenly over them."""
    days = brew.activity.left
    for day in range(1, days + 1):
        doses = brew.doses_left * day // days - brew.doses_left * (day - 1) // days
        yield Preparation(made_on=start + day, doses=doses, **brew.recipe)
