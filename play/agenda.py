"""All that falls due, as far as a viewer may know of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaigns.viewer import Viewer
from characters.models import Activity, Character, Retainer
from herblore.models import Dose, Preparation
from play.forecast import Schedule
from play.models import Occasion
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
    return list(mine.filter(pk__in=busy).order_by("is_npc", "name", "pk").whole())


def agenda(viewer: Viewer, schedules: Sequence[Schedule], first: int, last: int) -> list[Due]:
    occasions = Occasion.objects.filter(campaign=viewer.campaign, day__range=(first, last))
    found = [
        Due(one.day, one.title, one.secret, one.pk)
        for one in (occasions if viewer.is_gm else occasions.filter(secret=False))
    ]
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
    rows = Retainer.objects.filter(employer__in=Character.objects.open_to(viewer)).on_the_payroll()
    paydays = {(name, day or 0) for _, name, day in rows.values_list("pk", "employer__name", "payday")}
    for employer, payday in sorted(paydays):
        start = max(payday, first + (payday - first) % MONTH)
        yield from (Due(day, f"{employer}'s retainers are due their pay") for day in range(start, last + 1, MONTH))


def _of_herbs(viewer: Viewer) -> Iterator[Due]:
    mine = Character.objects.open_to(viewer)
    for batch in Preparation.objects.filter(owner__in=mine).select_related("owner"):
        yield Due(batch.spoils_on, f"{batch.owner}'s {batch.name} spoils (× {batch.doses})")
    doses = Dose.objects.filter(drinker__in=mine).select_related("drinker")
    for dose in doses if viewer.is_gm else doses.filter(effect=herblore.HEALING):
        yield Due(dose.acts_on, f"{dose.label()} acts on {dose.drinker}", secret=dose.effect != herblore.HEALING)
