"""What the bench and the care panel say of a plan that is still being made."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from campaigns.viewer import Viewer
from characters.models import Character
from cities.models import Block, Whereabouts
from herblore.models import Part
from herblore.queries import herbal, outlook
from herblore.queries.herbal import Bench
from herblore.queries.shelves import Course
from rulebook import herblore
from rulebook.downtime import WEEK


@dataclass(frozen=True)
class Ingredient:
    part: Part
    free_ounces: Decimal
    is_chosen: bool
    why_not: str
    """Empty if it is chosen, or can be added to those that are."""


@dataclass(frozen=True)
class BrewPreview:
    doses: int
    effects: list[str]
    batch: herblore.Batch
    ounces_needed: dict[Part, Decimal]
    shortfall: str
    first_spoils: int
    last_spoils: int


@dataclass(frozen=True)
class Prognosis:
    """The day on which a patient's last injury heals."""

    name: str
    without_care: int
    with_care: int


@dataclass(frozen=True)
class CarePreview:
    start: int
    prognoses: list[Prognosis]
    conflicts: list[str]
    enough_for: int
    """How many patients there will be potent doses for."""
    untended: int


def ingredients(bench: Bench, chosen: Sequence[Part]) -> list[Ingredient]:
    """Those in stock, and any others that are chosen."""
    found = []
    for part in bench.parts:
        if part in chosen:
            found.append(Ingredient(part, bench.ounces(part), is_chosen=True, why_not=""))
        elif part.pk in bench.free:
            found.append(Ingredient(part, bench.ounces(part), is_chosen=False, why_not=bench.why_not([*chosen, part])))
    return found


def brew(viewer: Viewer, bench: Bench, parts: Sequence[Part], doses: int | None) -> BrewPreview | None:
    """At the end of the chemist's queue. None until the parts and the doses make a batch."""
    if not parts or not doses or bench.why_not(parts):
        return None
    start = outlook.plans_of(outlook.recovery_of(viewer, bench.chemist)).end
    part_doses = [part.dose for part in parts]
    batch = herblore.batch(bench.notches, part_doses, doses, bench.ladder)
    first_dose = herblore.batch(bench.notches, part_doses, 1, bench.ladder)
    return BrewPreview(
        doses=doses,
        effects=list(herbal.shared_effects(parts)),
        batch=batch,
        ounces_needed={part: part.dose * doses for part in parts},
        shortfall=bench.shortfall(parts, doses),
        first_spoils=herblore.spoils_on(start + first_dose.days),
        last_spoils=herblore.spoils_on(start + batch.days),
    )


def care(viewer: Viewer, chemist: Character, patients: Sequence[Character], block: Block | None) -> CarePreview:
    """At the end of the chemist's queue."""
    plans = outlook.plans_of(outlook.recovery_of(viewer, chemist))
    place = plans.last_place
    if block and not place:
        place = Whereabouts(neighborhood=block.neighborhood)
    if block and place and not place.is_in_city_of(block):
        conflicts = [f"{block} is in {block.neighborhood.city}, and {chemist} will be at {place.place}."]
        present = []
    else:
        absent = outlook.out_of_reach(place, plans.end, patients)
        conflicts = list(absent.values())
        present = [patient for patient in patients if patient not in absent]
    courses = outlook.courses_on(plans.end, chemist, plans.stretches)
    given = dict(zip(present, courses, strict=False))
    return CarePreview(
        start=plans.end,
        prognoses=_prognoses(viewer, patients, given, plans.end, is_restful=bool(block and block.kind.restful)),
        conflicts=conflicts,
        enough_for=len(courses),
        untended=len(present) - len(given),
    )


def _prognoses(
    viewer: Viewer, patients: Sequence[Character], given: dict[Character, Course], start: int, is_restful: bool
) -> list[Prognosis]:
    found = []
    for recovery in outlook.recoveries(viewer, patients).values():
        patient = recovery.character
        outlook.plans_of(recovery, proposals=False)  # Which counts their own restful days.
        without_care = recovery.complete_on()
        if patient in given:
            recovery.add_care(range(start, start + WEEK), herblore.care_days_sooner(given[patient].herbs), is_restful)
        found.append(Prognosis(patient.name, without_care, with_care=recovery.complete_on()))
    return found
