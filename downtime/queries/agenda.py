"""All that falls due, as far as a viewer may know of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import F, Q
from django.template.defaultfilters import pluralize

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.text.alphabet import NameOrder
from campaigns.viewer import Viewer
from characters.crests import Crest
from characters.models import Activity, Character
from characters.queries import conditions
from cities.models import Whereabouts
from downtime.models import Occasion
from downtime.queries import forecast, payroll
from downtime.queries.forecast import Schedule
from herblore.models import Dose, Preparation
from rulebook import herblore
from rulebook.health import State
from threads import queries as thread_queries

READS = rows(Occasion, Preparation, Dose, Character) | payroll.READS | forecast.READS | thread_queries.READS
"""All that `agenda` reads, and all that the schedules which it is given come from."""


@dataclass(frozen=True)
class Due:
    day: int
    text: str
    secret: bool = False
    occasion: int | None = None
    """Its id, if this is one of the GM's own entries."""
    crest: Crest | None = None
    """Of the character whose plan, journey or injury it is."""
    icon: str = "calendar"
    """For an entry with no crest."""


def followed(viewer: Viewer) -> list[Character]:
    """Whose days the calendar follows: the party, and anyone else with a plan or a journey."""
    planning = Activity.objects.filter(campaign=viewer.campaign).values("character")
    travelling = Whereabouts.objects.filter(campaign=viewer.campaign, arrives_on__isnull=False).values("character")
    active = Character.objects.open_to(viewer).active()
    busy = active.filter(Q(is_npc=False) | Q(pk__in=planning) | Q(pk__in=travelling))
    return list(busy.order_by("is_npc", NameOrder("name"), "pk").with_stats())


def agenda(viewer: Viewer, schedules: Sequence[Schedule], first: int, last: int) -> list[Due]:
    """From the first of these days to the last, in order."""
    found = list(_occasions(viewer, first, last))
    for schedule in schedules:
        crest = schedule.character.crest
        found += [replace(due, crest=crest) for due in _of_a_character(viewer, schedule)]
    found += _paydays(viewer, first, last)
    found += _spoiling(viewer)
    found += _doses_acting(viewer)
    found += _tracks_filling(viewer)
    return sorted((due for due in found if first <= due.day <= last), key=lambda due: due.day)


@cached(rows(Occasion))
def _occasions(viewer: Viewer, first: int, last: int) -> list[Due]:
    occasions = Occasion.objects.filter(campaign=viewer.campaign, day__range=(first, last))
    if not viewer.is_gm:
        occasions = occasions.filter(secret=False)
    return [Due(occasion.day, occasion.title, secret=occasion.secret, occasion=occasion.pk) for occasion in occasions]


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
    for tag in conditions.tags_for(viewer, character):
        if tag.ends_on is not None:
            yield Due(tag.ends_on, f"{character} is no longer {tag.name}", secret=tag.secret)
    if day := schedule.follower_roll_on(viewer.today):
        yield Due(day, f"{character}'s follower roll is ready")


def _paydays(viewer: Viewer, first: int, last: int) -> Iterator[Due]:
    """Retainers who are paid on the same day share an entry."""
    paydays = {(wage.employer_name, day) for wage in payroll.wages(viewer) for day in wage.paydays(first, last)}
    for employer, day in sorted(paydays):
        yield Due(day, f"{employer}'s retainers are due their pay", icon="coins")


def _spoiling(viewer: Viewer) -> Iterator[Due]:
    if not Preparation.exists_in(viewer.campaign):
        return
    batches = Preparation.objects.filter(campaign=viewer.campaign)
    if not viewer.is_gm:
        batches = batches.filter(owner__player=viewer.member)
    for owner, name, doses, made_on in batches.values_list("owner__name", "name", "doses", "made_on"):
        yield Due(
            herblore.spoils_on(made_on), f"{owner}'s {name} spoils ({doses} dose{pluralize(doses)})", icon="droplet"
        )


def _doses_acting(viewer: Viewer) -> Iterator[Due]:
    """A player knows only of the healing tonics that their own characters have swallowed."""
    if not Dose.exists_in(viewer.campaign):
        return
    doses = Dose.objects.filter(campaign=viewer.campaign).annotate(drinker_name=F("drinker__name"))
    if not viewer.is_gm:
        doses = doses.filter(drinker__player=viewer.member, effect=herblore.HEALING)
    for dose in doses:
        text = f"{dose.label()} acts on {dose.drinker_name}"
        yield Due(dose.acts_on, text, secret=dose.effect != herblore.HEALING, icon="droplet")


def _tracks_filling(viewer: Viewer) -> Iterator[Due]:
    """Only a track's next step and its last, or a daily one would crowd out all else."""
    for thread in thread_queries.open_threads(viewer):
        secret = not thread.track_is_public
        if len(thread.step_days) > 1:
            yield Due(thread.step_days[0], f"“{thread.name}” advances", secret=secret, icon="hourglass")
        if thread.step_days:
            yield Due(thread.step_days[-1], f"The track of “{thread.name}” is full", secret=secret, icon="hourglass")
