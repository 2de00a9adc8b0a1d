"""All that falls due, as far as a viewer may know of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.prepared import prepared
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Retainer
from downtime.models import Occasion
from downtime.queries.forecast import Schedule
from herblore.models import Dose, Preparation
from rulebook import herblore
from rulebook.downtime import MONTH
from rulebook.health import State


@dataclass(frozen=True)
class Due:
    day: int
    text: str
    secret: bool = False
    occasion: int | None = None


def followed(viewer: Viewer) -> list[Character]:
    """Whose days the calendar follows: the party, and anyone else with a plan or a journey."""
    mine = Character.objects.open_to(viewer).active()
    busy = mine.filter(Q(is_npc=False) | Q(activities__isnull=False) | Q(whereabouts__arrives_on__isnull=False))
    return list(mine.filter(pk__in=busy).order_by("is_npc", NameOrder("name"), "pk").with_stats())


def agenda(viewer: Viewer, schedules: Sequence[Schedule], first: int, last: int) -> list[Due]:
    found = [Due(one.day, one.title, one.secret, one.pk) for one in _occasions(viewer, first, last)]
    found += [due for schedule in schedules for due in _of_a_character(viewer, schedule)]
    found += [*_paydays(viewer, first, last), *_of_herbs(viewer)]
    return sorted((due for due in found if first <= due.day <= last), key=lambda due: due.day)


def _of_a_character(viewer: Viewer, schedule: Schedule) -> Iterator[Due]:
    character, where = schedule.character, schedule.where
    if character.state is State.DEAD:
        return
    if where and where.arrives_on is not None:
        yield Due(where.arrives_on, f"{character} arrives at {where.place}")
    for leg in schedule.legs:
        if leg.end and leg.activity.approved:
            if leg.activity.kind == Activity.Kind.CARE and leg.start is not None and not leg.activity.done:
                yield Due(leg.start, f"{character} begins “{leg.activity.label}”")
            yield Due(leg.end, f"{character} finishes “{leg.activity.label}”")
    for injury in character.injury_list:
        yield Due(schedule.recovery.heals_on(injury), f"An injury of {character}'s heals")
    if day := schedule.follower_roll_on(viewer.today):
        yield Due(day, f"{character}'s follower roll is ready")


def _paydays(viewer: Viewer, first: int, last: int) -> Iterator[Due]:
    paydays = {(name, day or 0) for _, name, day in _payroll(viewer)}
    for employer, payday in sorted(paydays):
        start = max(payday, first + (payday - first) % MONTH)
        yield from (Due(day, f"{employer}'s retainers are due their pay") for day in range(start, last + 1, MONTH))


def _of_herbs(viewer: Viewer) -> Iterator[Due]:
    for batch in _preparations(viewer):
        yield Due(batch.spoils_on, f"{batch.owner}'s {batch.name} spoils (× {batch.doses})")
    for dose in _doses(viewer):
        yield Due(dose.acts_on, f"{dose.label()} acts on {dose.drinker}", secret=dose.effect != herblore.HEALING)


def _open_to(viewer: Viewer, character: str) -> Q:
    """Rows whose character, in this column, the viewer may read."""
    return Q(campaign=viewer.campaign) & (Q() if viewer.is_gm else Q(**{f"{character}__player": viewer.member}))


@prepared
def _occasions(viewer: Viewer, first: int, last: int) -> QuerySet[Occasion]:
    occasions = Occasion.objects.filter(campaign=viewer.campaign, day__range=(first, last))
    return occasions if viewer.is_gm else occasions.filter(secret=False)


@prepared
def _payroll(viewer: Viewer) -> "QuerySet[Retainer, Any]":
    rows = Retainer.objects.filter(_open_to(viewer, "employer")).on_the_payroll()
    return rows.values_list("pk", "employer__name", "payday")


@prepared
def _preparations(viewer: Viewer) -> QuerySet[Preparation]:
    return Preparation.objects.filter(_open_to(viewer, "owner")).select_related("owner")


@prepared
def _doses(viewer: Viewer) -> QuerySet[Dose]:
    doses = Dose.objects.filter(_open_to(viewer, "drinker")).select_related("drinker")
    return doses if viewer.is_gm else doses.filter(effect=herblore.HEALING)
