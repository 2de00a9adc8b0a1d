"""What a chemist's shelf will hold when a week of care begins. The care panel and the planner share this."""

from collections.abc import Sequence

from characters import queues
from characters.models import Activity, Character
from cities.models import Whereabouts
from herblore import herbal
from herblore.models import Brew, Patient
from rulebook import herblore
from rulebook.health import State


def queue_of(chemist: Character, today: int) -> tuple[list[tuple[Activity, int]], int]:
    """Each activity that nothing holds up, with its first day; and the day on which they are all done."""
    where = Whereabouts.objects.filter(character=chemist).first()
    day, queue, dated = (where and where.arrives_on) or today, list(chemist.activities.all()), []
    for activity in queue:
        if not queues.obstacle(activity, queue, State.UP):
            dated.append((activity, day))
            day += activity.left
    return dated, day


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
