"""Planning a brew, or a week of long-term care."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from campaigns.log.action import Action
from characters.actions import activities
from characters.models import Activity, Character, Skill
from characters.models.activities import NO_STILLROOM, NO_WARD
from characters.queries.names import listed
from cities.actions import stays
from cities.models import Block
from herblore.models import Brew, Part, Patient
from herblore.queries import herbal
from herblore.queries.herbal import Bench
from rulebook import herblore
from rulebook.downtime import WEEK, YEAR
from rulebook.errors import RuleError

WAIVERS = {Activity.Kind.BREW: NO_STILLROOM, Activity.Kind.CARE: NO_WARD}
"""What each kind of work does without, if it is at no block."""


def brew(action: Action, bench: Bench, parts: Sequence[Part], effect: str, doses: int, block: Block | None) -> None:
    """Nothing is spent yet: each dose takes its herbs from stock on the day that it is finished."""
    if obstacle := bench.why_not(parts):
        raise RuleError(obstacle, "parts")
    effects = herbal.shared_effects(parts)
    if effect not in effects:
        effect, *_ = effects
    if obstacle := bench.shortfall(parts, doses):
        raise RuleError(obstacle, "doses")
    batch = herblore.batch(bench.notches, [part.dose for part in parts], doses, bench.ladder)
    if batch.days > YEAR:
        raise RuleError(f"That would take {batch.days} days. Brew at most a year's work at once.", "doses")
    name = " and ".join(part.herb.name for part in parts)
    label = f"Brew {doses} dose{pluralize(doses)} of {name} ({effect})"
    activity = _plan_at(action, bench.chemist, Activity.Kind.BREW, label, batch.days, block)
    planned = Brew.objects.create(
        campaign=action.campaign,
        activity=activity,
        doses_left=doses,
        name=name,
        effect=effect,
        hidden=effects[effect],
        herbs=batch.herbs,
    )
    planned.parts.set(parts)


def care(action: Action, chemist: Character, patients: Sequence[Character], block: Block | None) -> None:
    most = chemist.notches_as(Skill.Role.CHEMIST)
    if len(patients) > most:
        raise RuleError(f"A chemist tends as many patients as they have notches, and {chemist} has {most}.", "patients")
    label = f"Care for {listed(patient.public_name for patient in patients)}"
    activity = _plan_at(action, chemist, Activity.Kind.CARE, label, WEEK, block)
    Patient.objects.bulk_create(
        Patient(campaign=action.campaign, activity=activity, character=patient) for patient in patients
    )


def _plan_at(
    action: Action, chemist: Character, kind: Activity.Kind, label: str, days: int, block: Block | None
) -> Activity:
    if not block:
        return activities.plan(action, chemist, kind, label, days, WAIVERS[kind])
    activity = activities.plan(action, chemist, kind, label, days)
    stays.hold_at(action, activity, block)
    return activity
