"""What plans come to for chemists and their patients. The care panel and the planner share this."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.live.tokens import rows
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Injury, Retainer
from cities.models import Block, BlockKind, City, Neighborhood, Stay, Whereabouts
from cities.queries import whereabouts
from herblore.models import Brew, Dose, Patient, Preparation
from herblore.queries import herbal
from herblore.queries.recovery import Recovery, Stretch, is_restful
from rulebook import herblore

READS = (
    rows(Character, Injury, Retainer, Activity)
    | rows(Whereabouts, Stay, Block, BlockKind, Neighborhood, City)
    | rows(Brew, Dose, Patient, Preparation)
)
"""All that this module reads."""


def queue_of(recovery: Recovery, proposals: bool = True) -> tuple[list[Stretch], int]:
    """Each activity that nothing holds up; and the day on which they are all done."""
    queue = recovery.character.activities.select_related("stay__block__kind", "stay__block__neighborhood__city")
    stretches = recovery.follow([activity for activity in queue if proposals or activity.approved])
    return stretches, max((stretch.end for stretch in stretches), default=recovery.first_free_day)


def recovery_of(viewer: Viewer, character: Character) -> Recovery:
    """With nothing counted yet."""
    return Recovery(viewer, character, whereabouts.of(character))


def recoveries(viewer: Viewer, characters: Sequence[Character]) -> dict[int, Recovery]:
    """With the tonics that each has swallowed and the care that is approved for them, but not yet their own plans."""
    where = whereabouts.of_each(characters)
    found = {character.pk: Recovery(viewer, character, where[character.pk]) for character in characters}
    injured = [character.pk for character in characters if character.injury_list]
    for dose in _tonics(injured):
        found[dose.drinker_id].tonics.append((dose.acts_on, herblore.tonic_days_sooner(dose.herbs)))
    chemists = {patient.activity.character for patient in _in_care(injured)}
    weeks = [week for chemist in chemists for week in _weeks_of_care(recovery_of(viewer, chemist))]
    for care, patient, herbs in sorted(weeks, key=lambda week: (week[0].start, week[0].activity.character_id)):
        if patient.character_id in found:
            gain = herblore.care_days_sooner(herbs)
            found[patient.character_id].add_care(range(care.start, care.end), gain, is_restful(care.activity))
    return found


def out_of_reach(place: Whereabouts | None, day: int, patients: Sequence[Character]) -> dict[Character, str]:
    """The patients who will not be at that place when care begins there, each with a sentence that says so."""
    placed, planned = whereabouts.of_each(patients), _first_planned_places(patients)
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


@prepared
def _tonics(drinkers: list[int]) -> QuerySet[Dose]:
    return Dose.objects.filter(drinker__in=drinkers, effect=herblore.HEALING)


@prepared
def _in_care(characters: list[int]) -> QuerySet[Patient]:
    patients = Patient.objects.filter(character__in=characters, activity__approved=True)
    return patients.select_related("activity__character__service")


def _weeks_of_care(chemist: Recovery) -> list[tuple[Stretch, Patient, int]]:
    """For each patient who is within reach and has doses, or will: the days to come, and the herbs in those doses."""
    stretches, weeks = queue_of(chemist, proposals=False)[0], []
    for number, care in enumerate(stretches):
        if care.activity.kind != Activity.Kind.CARE or care.is_out_of_reach:
            continue
        patients = patients_of(care.activity)
        absent = out_of_reach(care.where, care.start, [patient.character for patient in patients])
        patients = [patient for patient in patients if patient.character not in absent]
        herbs = [patient.herbs for patient in patients]
        if not care.activity.done:
            herbs = [count for _, count in courses_on(care.start, chemist.character, stretches[:number])]
        weeks += [(care, patient, count) for patient, count in zip(patients, herbs, strict=False)]
    return weeks


def courses_on(day: int, chemist: Character, before: Sequence[Stretch]) -> list[tuple[str, int]]:
    """The weeks of care that there will be potent doses for, after the activities that come before."""
    starts = {stretch.activity: stretch.start for stretch in before if not stretch.is_out_of_reach}
    made = [(one.name, one.herbs, one.doses, one.made_on) for one in chemist.shelf.filter(effect=herblore.HEALING)]
    for brew in Brew.objects.filter(activity__in=starts, effect=herblore.HEALING).select_related("activity"):
        days, doses = brew.activity.left, brew.doses_left
        for number in range(days):
            finished = doses * (number + 1) // days - doses * number // days
            made.append((brew.name, brew.herbs, finished, starts[brew.activity] + number + 1))
    weeks = herbal.courses((name, herbs, doses) for name, herbs, doses, on in made if herblore.potent(on, day))
    return weeks[Patient.objects.filter(activity__in=starts, herbs=0).count() :]
