"""What plans come to for chemists and their patients. The care panel and the planner share this."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Activity, Character
from cities.models import Whereabouts
from herblore import herbal
from herblore.models import Brew, Dose, Patient
from herblore.recovery import Recovery, is_restful
from rulebook import herblore


def queue_of(recovery: Recovery, proposals: bool = True) -> tuple[list[tuple[Activity, int]], int]:
    """Each activity that nothing holds up, with its first day; and the day on which they are all done."""
    where = Whereabouts.objects.filter(character=recovery.character).first()
    day = (where and where.arrives_on) or recovery.viewer.today
    queue = recovery.character.activities.select_related("stay__block__kind")
    dated = list(recovery.follow([one for one in queue if proposals or one.approved], day))
    return dated, max((start + one.left for one, start in dated), default=day)


def recoveries(viewer: Viewer, characters: Sequence[Character]) -> dict[int, Recovery]:
    """With the tonics that each has swallowed and the care that is approved for them, but not yet their own plans."""
    found = {one.pk: Recovery(viewer, one) for one in characters}
    injured = [one.pk for one in characters if one.injury_list]
    for dose in _tonics(injured):
        found[dose.drinker_id].tonics.append((dose.acts_on, herblore.tonic_days_sooner(dose.herbs)))
    chemists = {one.activity.character for one in _in_care(injured)}
    weeks = [week for chemist in chemists for week in _weeks_of_care(Recovery(viewer, chemist))]
    for start, activity, patient, herbs in sorted(weeks, key=lambda week: (week[0], week[1].character_id)):
        if patient.character_id in found:
            days, gain = range(start, start + activity.left), herblore.care_days_sooner(herbs)
            found[patient.character_id].add_care(days, gain, is_restful(activity))
    return found


@prepared
def _tonics(drinkers: list[int]) -> QuerySet[Dose]:
    return Dose.objects.filter(drinker__in=drinkers, effect=herblore.HEALING)


@prepared
def _in_care(characters: list[int]) -> QuerySet[Patient]:
    patients = Patient.objects.filter(character__in=characters, activity__approved=True)
    return patients.select_related("activity__character")


def _weeks_of_care(chemist: Recovery) -> list[tuple[int, Activity, Patient, int]]:
    """For each patient who has doses, or will: the first day to come, and the herbs in those doses."""
    dated, weeks = queue_of(chemist, proposals=False)[0], []
    for number, (activity, start) in enumerate(dated):
        if activity.kind == Activity.Kind.CARE:
            patients = list(activity.patients.all())
            herbs = [one.herbs for one in patients]
            if not activity.done:
                herbs = [count for _, count in courses_on(start, chemist.character, dated[:number])]
            weeks += [(start, activity, *pair) for pair in zip(patients, herbs, strict=False)]
    return weeks


def courses_on(day: int, chemist: Character, before: Sequence[tuple[Activity, int]]) -> list[tuple[str, int]]:
    """The weeks of care that there will be potent doses for, after the activities that come before."""
    starts = dict(before)
    made = [(one.name, one.herbs, one.doses, one.made_on) for one in chemist.shelf.filter(effect=herblore.HEALING)]
    for brew in Brew.objects.filter(activity__in=starts, effect=herblore.HEALING).select_related("activity"):
        days, doses = brew.activity.left, brew.doses_left
        for number in range(days):
            finished = doses * (number + 1) // days - doses * number // days
            made.append((brew.name, brew.herbs, finished, starts[brew.activity] + number + 1))
    weeks = herbal.courses((name, herbs, doses) for name, herbs, doses, on in made if herblore.potent(on, day))
    return weeks[Patient.objects.filter(activity__in=starts, herbs=0).count() :]
