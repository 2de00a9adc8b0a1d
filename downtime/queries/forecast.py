"""What the plans come to if nothing interferes: dates, costs and conflicts. It rolls no dice, so players get it too."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Retainer, Skill, Track
from characters.queries import queues
from cities.models import Stay, Whereabouts
from herblore.queries import outlook
from herblore.queries.recovery import Recovery, Stretch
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
        if self.character.is_npc:
            return None
        unready = [days for days in self.character.crowd_days if days < WEEK]
        earned = today if unready else self._leader_training_ends()
        if earned is None:
            return None
        so_far = max(unready, default=0)
        settled = self._in_a_crowd_from(today, earned, so_far)
        if settled is None:
            return None
        start = max(earned, settled)
        return start + WEEK - (so_far if start == today else 0)

    def _leader_training_ends(self) -> int | None:
        for leg in self.legs:
            skill = leg.activity.skill
            if leg.end and leg.activity.kind == Activity.Kind.TRAIN and skill and skill.role == Skill.Role.LEADER:
                return leg.end
        return None

    def _in_a_crowd_from(self, today: int, earned: int, so_far: int) -> int | None:
        if self.where:
            return (self.where.arrives_on or today) if self.where.is_a_crowded_place else None
        if so_far:
            return today
        for leg in self.legs:
            searches = leg.activity.kind == Activity.Kind.SEARCH
            if leg.end and (hasattr(leg.activity, "stay") or (searches and leg.end > earned)):
                return leg.start
        return None


def schedules(viewer: Viewer, characters: Sequence[Character], proposals: bool = True) -> list[Schedule]:
    """The characters must be whole."""
    ids = [one.pk for one in characters]
    queued = queues.by_character(one for one in _activities(ids) if proposals or one.approved)
    recoveries = outlook.recoveries(viewer, characters)
    found = {pk: Schedule(recovery.character, recovery.where, recovery) for pk, recovery in recoveries.items()}
    for employer, payday, is_follower, count in _payroll(ids):
        found[employer].wages.append((payday or 0, retainers.monthly_cost(count or 0, is_follower, viewer.house).value))
    return [_schedule(viewer, schedule, queued[pk]) for pk, schedule in found.items()]


@prepared
def _activities(characters: list[int]) -> QuerySet[Activity]:
    related = ("skill", "stay__block__kind", "stay__block__neighborhood__city", "stay__block__neighborhood__faction")
    return Activity.objects.filter(character__in=characters).select_related(*related)


@prepared
def _payroll(employers: list[int]) -> "QuerySet[Retainer, Any]":
    notches = Track.objects.filter(character=OuterRef("character")).values("character").annotate(all=Sum("notches"))
    payroll = Retainer.objects.filter(employer__in=employers).on_the_payroll()
    paid = payroll.annotate(notches=Subquery(notches.values("all")))
    return paid.values_list("employer", "payday", "is_follower", "notches")


def _schedule(viewer: Viewer, schedule: Schedule, queue: list[Activity]) -> Schedule:
    character = schedule.character
    purse = character.purse
    trained: list[int | None] = []
    stretches = schedule.recovery.follow(queue)
    for number, stretch in enumerate(stretches):
        activity, day, where = stretch.activity, stretch.start, stretch.where
        leg = Leg(activity, day, stretch.end)
        if activity.skill and activity.kind == Activity.Kind.TRAIN:
            notches = character.track(activity.skill).notches + trained.count(activity.skill_id)
            fee = training_fee(notches, viewer.house).value if activity.fee is None else activity.fee
            leg.cost = 0 if activity.done else fee
            trained.append(activity.skill_id)
        if stay := getattr(activity, "stay", None):
            _at_a_block(viewer, character, leg, stay, where)
        if activity.kind == Activity.Kind.SEARCH and where and not where.city_id:
            leg.conflicts.append(f"Hirelings are found in a town or city, not at {where.place}.")
        if activity.kind == Activity.Kind.CARE:
            leg.conflicts += _conflicts_of_care(character, stretch, stretches[:number])
        # Training is paid for on its first day, and a stay day by day.
        spare = max(0, purse - schedule.wages_by(day + (activity.left - 1 if stay else 0)))
        if leg.cost > spare:
            leg.conflicts.append(f"The purse will be {viewer.coins(leg.cost - spare)} short.")
        purse -= leg.cost
        schedule.legs.append(leg)
    held = [one for one in queue if one not in [leg.activity for leg in schedule.legs]]
    state = State.DEAD if character.state is State.DEAD else State.UP
    schedule.legs += [Leg(one, conflicts=[queues.obstacle(character, one, held, state)]) for one in held]
    return schedule


def _conflicts_of_care(chemist: Character, care: Stretch, before: list[Stretch]) -> list[str]:
    patients = [patient.character for patient in outlook.patients_of(care.activity)]
    absent = outlook.out_of_reach(care.where, care.start, patients)
    conflicts = list(absent.values())
    if not care.activity.done and len(outlook.courses_on(care.start, chemist, before)) < len(patients) - len(absent):
        conflicts.append("There will be too few potent doses.")
    return conflicts


def _at_a_block(viewer: Viewer, character: Character, leg: Leg, stay: Stay, where: Whereabouts | None) -> None:
    place = stay.block.neighborhood
    leg.cost += stay.block.entry_price * leg.activity.left
    if where and not where.is_in_city_of(stay.block):
        leg.conflicts.append(f"It is in {place.city}, and {character} will be at {where.place}.")
    if place.ground is Ground.HOSTILE and place.faction and (viewer.is_gm or not place.faction.secret):
        leg.conflicts.append(f"{place.name} {HOSTILE}")
