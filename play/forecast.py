"""What the plans come to if nothing interferes: dates, costs and conflicts. It rolls no dice, so players get it too."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import OuterRef, Subquery, Sum

from campaigns.viewer import Viewer
from characters import queues
from characters.models import Activity, Character, Injury, Retainer, Track
from cities.models import Stay, Whereabouts
from herblore import outlook
from herblore.models import Dose, Patient
from rulebook import herblore, retainers
from rulebook.cities import Ground
from rulebook.downtime import MONTH, training_fee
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
    legs: list[Leg] = field(default_factory=list)
    restful: list[range] = field(default_factory=list)
    gains: list[tuple[int, int]] = field(default_factory=list)
    """Days on which recovery jumps forward, and by how much."""
    tonics: list[tuple[int, int]] = field(default_factory=list)
    """The same for healing tonics, of which an injury gains from only one."""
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

    def heals_on(self, injury: Injury, viewer: Viewer) -> int:
        due, day = injury.heals_on, viewer.today
        gains = self.gains + ([] if injury.had_tonic else sorted(self.tonics)[:1])
        while (self.restful or gains) and day < due:
            due -= viewer.house.restful_healing * any(day in days for days in self.restful)
            day += 1
            due -= sum(gain for on, gain in gains if on == day)
        return max(due, day, viewer.today + 1)


def schedules(viewer: Viewer, characters: Sequence[Character], proposals: bool = True) -> list[Schedule]:
    """The characters must be whole."""
    related = ("skill", "stay__block__kind", "stay__block__neighborhood__city", "stay__block__neighborhood__faction")
    activities = Activity.objects.filter(character__in=characters).select_related(*related)
    queued = queues.by_character(one for one in activities if proposals or one.approved)
    rows = Whereabouts.objects.filter(character__in=characters).select_related("neighborhood__city")
    where = {one.character_id: one for one in rows}
    found = {one.pk: Schedule(one, where.get(one.pk)) for one in characters}
    notches = Track.objects.filter(character=OuterRef("character")).values("character").annotate(all=Sum("notches"))
    payroll = Retainer.objects.filter(employer__in=characters).on_the_payroll()
    paid = payroll.annotate(notches=Subquery(notches.values("all")))
    for employer, payday, is_follower, count in paid.values_list("employer", "payday", "is_follower", "notches"):
        found[employer].wages.append((payday or 0, retainers.monthly_cost(count or 0, is_follower, viewer.house).value))
    if injured := [one for one in characters if one.injury_list]:
        _add_gains(viewer, found, injured)
    return [_schedule(viewer, schedule, queued[pk]) for pk, schedule in found.items()]


def _add_gains(viewer: Viewer, found: dict[int, Schedule], injured: list[Character]) -> None:
    for dose in Dose.objects.filter(drinker__in=injured, effect=herblore.HEALING):
        found[dose.drinker_id].tonics.append((dose.acts_on, herblore.tonic_days_sooner(dose.herbs)))
    # Care counts once it has begun, when the doses, and so the gain, are known.
    for patient in Patient.objects.filter(character__in=injured, herbs__gt=0).select_related("activity__character"):
        if not queues.obstacle(patient.activity, [], patient.activity.character.state):
            gain = (viewer.today + patient.activity.left, herblore.care_days_sooner(patient.herbs))
            found[patient.character_id].gains.append(gain)


def _schedule(viewer: Viewer, schedule: Schedule, queue: list[Activity]) -> Schedule:
    character, where = schedule.character, schedule.where
    day, purse, state = (where and where.arrives_on) or viewer.today, character.purse, character.state
    trained: list[int | None] = []
    while queue:
        if state is State.UNCONSCIOUS and day >= (
            wakes := min(schedule.heals_on(one, viewer) for one in character.injury_list)
        ):
            state = State.UP
        activity = next((one for one in queue if not queues.obstacle(one, queue, state)), None)
        if not activity and state is State.UNCONSCIOUS:
            day = wakes
            continue
        if not activity:
            break
        queue.remove(activity)
        leg = Leg(activity, day, day + activity.left)
        if activity.skill and activity.kind == Activity.Kind.TRAIN:
            notches = character.track(activity.skill).notches + trained.count(activity.skill_id)
            fee = training_fee(notches, viewer.house).value if activity.fee is None else activity.fee
            leg.cost = 0 if activity.done else fee
            trained.append(activity.skill_id)
        if stay := getattr(activity, "stay", None):
            _at_a_block(viewer, schedule, leg, stay)
            schedule.restful += [range(day, day + activity.left)] * stay.block.kind.restful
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
        day, purse = day + activity.left, purse - leg.cost
        schedule.legs.append(leg)
    schedule.legs += [Leg(one, conflicts=[queues.obstacle(one, queue, state)]) for one in queue]
    return schedule


def _at_a_block(viewer: Viewer, schedule: Schedule, leg: Leg, stay: Stay) -> None:
    place, where = stay.block.neighborhood, schedule.where
    leg.cost += stay.block.entry_price * leg.activity.left
    if where and where.city_id != place.city_id:
        leg.conflicts.append(f"It is in {place.city}, and {schedule.character} will be at {where.place}.")
    if place.ground is Ground.HOSTILE and place.faction and (viewer.is_gm or not place.faction.secret):
        leg.conflicts.append(f"{place.name} {HOSTILE}")
