"""What the plans come to if nothing interferes: dates, costs and conflicts. It rolls no dice, so players get it too."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters import queues
from characters.models import Activity, Character, Retainer, Skill, Track
from cities.models import Stay, Whereabouts
from herblore import outlook
from herblore.recovery import Recovery
from rulebook import retainers
from rulebook.cities import Ground
from rulebook.downtime import MONTH, WEEK, training_fee
from rulebook.health import State

HOSTILE = "is hostile ground."


@dataclass
class Leg:
    """An activity's place in time. It has no dates while something holds it up."""

    activity: Activity
    start: int | None = None
    end: int | None = None
    cost: int = 0
    conflicts: list[str] = field(default_factory=list)


@dataclass
class Schedule:
    character: Character
    where: Whereabouts | None
    recovery: Recovery
    legs: list[Leg] = field(default_factory=list)
    wages: list[tuple[int, int]] = field(default_factory=list)
    """Each retainer's next payday and monthly cost."""

    def wages_by(self, day: int) -> int:
        return sum(cost * ((day - payday) // MONTH + 1) for payday, cost in self.wages if payday <= day)

    @property
    def has_proposals(self) -> bool:
        return any(not leg.activity.approved for leg in self.legs)

    @property
    def now(self) -> str:
        if self.where and self.where.arrives_on is not None:
            return self.where.words
        return next((leg.activity.label for leg in self.legs if leg.end and leg.activity.approved), "")

    def follower_roll_on(self, today: int) -> int | None:
        """When the week's stay will be over that the next follower roll waits for, even one for a notch in training."""
        character, where = self.character, self.where
        legs = [leg for leg in self.legs if leg.start is not None and leg.end]
        trained = [
            leg.end
            for leg in legs
            if leg.activity.kind == Activity.Kind.TRAIN
            and leg.activity.skill
            and leg.activity.skill.role == Skill.Role.LEADER
        ]
        earned = today if character.follower_roll else next(iter(trained), None)
        if where:
            settled = (where.arrives_on or today) if where.neighborhood_id or where.crowded else None
        else:
            settled = next((leg.start for leg in legs if hasattr(leg.activity, "stay")), None)
        if earned is None or settled is None or character.is_npc or character.follower_roll_is_ready:
            return None
        start = max(earned, settled)
        return start + WEEK - (character.days_in_a_crowd if start == today else 0)


def schedules(viewer: Viewer, characters: Sequence[Character], proposals: bool = True) -> list[Schedule]:
    """The characters must be whole."""
    ids = [one.pk for one in characters]
    queued = queues.by_character(one for one in _activities(ids) if proposals or one.approved)
    where = {one.character_id: one for one in _whereabouts(ids)}
    recoveries = outlook.recoveries(viewer, characters)
    found = {one.pk: Schedule(one, where.get(one.pk), recoveries[one.pk]) for one in characters}
    for employer, payday, is_follower, count in _payroll(ids):
        found[employer].wages.append((payday or 0, retainers.monthly_cost(count or 0, is_follower, viewer.house).value))
    return [_schedule(viewer, schedule, queued[pk]) for pk, schedule in found.items()]


@prepared
def _activities(characters: list[int]) -> QuerySet[Activity]:
    related = ("skill", "stay__block__kind", "stay__block__neighborhood__city", "stay__block__neighborhood__faction")
    return Activity.objects.filter(character__in=characters).select_related(*related)


@prepared
def _whereabouts(characters: list[int]) -> QuerySet[Whereabouts]:
    return Whereabouts.objects.filter(character__in=characters).select_related("neighborhood__city")


@prepared
def _payroll(employers: list[int]) -> "QuerySet[Retainer, Any]":
    notches = Track.objects.filter(character=OuterRef("character")).values("character").annotate(all=Sum("notches"))
    payroll = Retainer.objects.filter(employer__in=employers).on_the_payroll()
    paid = payroll.annotate(notches=Subquery(notches.values("all")))
    return paid.values_list("employer", "payday", "is_follower", "notches")


def _schedule(viewer: Viewer, schedule: Schedule, queue: list[Activity]) -> Schedule:
    character, where = schedule.character, schedule.where
    purse = character.purse
    trained: list[int | None] = []
    for activity, day in schedule.recovery.follow(queue, (where and where.arrives_on) or viewer.today):
        leg = Leg(activity, day, day + activity.left)
        if activity.skill and activity.kind == Activity.Kind.TRAIN:
            notches = character.track(activity.skill).notches + trained.count(activity.skill_id)
            fee = training_fee(notches, viewer.house).value if activity.fee is None else activity.fee
            leg.cost = 0 if activity.done else fee
            trained.append(activity.skill_id)
        if stay := getattr(activity, "stay", None):
            _at_a_block(viewer, schedule, leg, stay)
        if activity.kind == Activity.Kind.SEARCH and where and not where.city_id:
            leg.conflicts.append(f"Hirelings are found in a town or city, not at {where.place}.")
        if activity.kind == Activity.Kind.CARE and not activity.done:
            before = [(one.activity, one.start) for one in schedule.legs if one.start is not None]
            if len(outlook.courses_on(day, character, before)) < activity.patients.count():
                leg.conflicts.append("There will be too few potent doses.")
        # Training is paid for on its first day, and a stay day by day.
        spare = max(0, purse - schedule.wages_by(day + (activity.left - 1 if stay else 0)))
        if leg.cost > spare:
            leg.conflicts.append(f"The purse will be {viewer.coins(leg.cost - spare)} short.")
        purse -= leg.cost
        schedule.legs.append(leg)
    held = [one for one in queue if one not in [leg.activity for leg in schedule.legs]]
    state = State.DEAD if character.state is State.DEAD else State.UP
    schedule.legs += [Leg(one, conflicts=[queues.obstacle(one, held, state)]) for one in held]
    return schedule


def _at_a_block(viewer: Viewer, schedule: Schedule, leg: Leg, stay: Stay) -> None:
    place, where = stay.block.neighborhood, schedule.where
    leg.cost += stay.block.entry_price * leg.activity.left
    if where and where.city_id != place.city_id:
        leg.conflicts.append(f"It is in {place.city}, and {schedule.character} will be at {where.place}.")
    if place.ground is Ground.HOSTILE and place.faction and (viewer.is_gm or not place.faction.secret):
        leg.conflicts.append(f"{place.name} {HOSTILE}")
