"""Planning a brew, or a week of long-term care."""

from collections.abc import Sequence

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


def brew(action: Action, bench: Bench, parts: Sequence[Part], effect: str, doses: int, block: Block | None) -> None:
    """Nothing is spent yet: each dose takes its herbs from stock on the day that it is finished."""
    if obstacle := bench.why_not(parts):
        raise RuleError(obstacle, "parts")
    effects = herbal.shared_effects(parts)
    effect = effect if effect in effects else next(iter(effects))
    if obstacle := bench.shortfall(parts, doses):
        raise RuleError(obstacle, "doses")
    batch = herblore.batch(bench.notches, [part.dose for part in parts], doses)
    if batch.days > YEAR:
        raise RuleError(f"That would take {batch.days} days. Brew at most a year's work at once.", "doses")
    name = " and ".join(part.herb.name for part in parts)
    label = f"Brew {doses} dose{'s' * (doses != 1)} of {name} ({effect})"
    waiver = "" if block else NO_STILLROOM
    activity = activities.plan(action, bench.chemist, Activity.Kind.BREW, label, batch.days, waiver)
    recipe = {"name": name, "effect": effect, "hidden": effects[effect], "herbs": batch.herbs}
    Brew.objects.create(campaign=action.campaign, activity=activity, doses_left=doses, **recipe).parts.set(parts)
    if block:
        stays.hold_at(action, activity, block)


def care(action: Action, chemist: Character, patients: Sequence[Character], block: Block | None) -> None:
    most = chemist.notches_as(Skill.Role.CHEMIST)
    if len(patients) > most:
        raise RuleError(f"A chemist tends as many patients as they have notches, and {chemist} has {most}.", "patients")
    label = f"Care for {listed(one.public_name for one in patients)}"
    activity = activities.plan(action, chemist, Activity.Kind.CARE, label, WEEK, "" if block else NO_WARD)
    Patient.objects.bulk_create(Patient(campaign=action.campaign, activity=activity, character=one) for one in patients)
    if block:
        stays.hold_at(action, activity, block)
