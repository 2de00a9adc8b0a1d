"""What the plans come to if nothing interferes: dates, costs and conflicts. It rolls no dice, so players get it too."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Activity, Character, Faction, Skill
from characters.queries import queues
from cities.models import Block, BlockKind, City, HiringSearch, Neighborhood, Stay, Whereabouts
from cities.queries import hiring
from downtime.queries import payroll
from herblore.queries import outlook
from herblore.queries.recovery import Recovery, Stretch
from rulebook.cities import Ground
from rulebook.downtime import WEEK, training_fee
from rulebook.health import State

READS = rows(Activity, HiringSearch, Skill, Faction) | outlook.READS | payroll.READS
"""All that `schedules` reads."""

HOSTILE = "is hostile ground."


@dataclass
class Leg:
    """An activity's place in time. It has no dates while something holds it up."""

    activity: Activity
    start: int | None = None
    end: int | None = None
    cost: int = 0
    conflicts: list[str] = field(default_factory=list)
    searches_a_town: bool = False


@dataclass
class Schedule:
    character: Character
    where: Whereabouts | None
    recovery: Recovery
    legs: list[Leg] = field(default_factory=list)

    @property
    def has_proposals(self) -> bool:
        return any(not leg.activity.approved for leg in self.legs)

    @property
    def now(self) -> str:
        """What they are doing today, if anything."""
        if self.where and self.where.arrives_on is not None:
            return self.where.words
        for leg in self.legs:
            if leg.end and leg.activity.approved:
                return leg.activity.label
        return ""

    @property
    def healed_on(self) -> int | None:
        """When the last of their injuries heals."""
        if self.character.state is State.DEAD:
            return None
        return max((self.recovery.heals_on(injury) for injury in self.character.injury_list), default=None)

    def follower_roll_on(self, today: int) -> int | None:
        """When the week's stay will be over that the next follower roll waits for, even one for a notch in training."""
        if self.character.is_npc:
            return None
        unready = [days for days in self.character.crowd_days if days < WEEK]
        earned: int | None = today
        if not unready:
            earned = self._leader_training_ends()
        if earned is None:
            return None
        so_far = max(unready, default=0)
        settled = self._in_a_crowd_from(today, earned, so_far)
        if settled is None:
            return None
        start = max(earned, settled)
        if start == today:
            return start + WEEK - so_far
        return start + WEEK

    def _leader_training_ends(self) -> int | None:
        for leg in self.legs:
            skill = leg.activity.skill
            if leg.end and leg.activity.kind == Activity.Kind.TRAIN and skill and skill.role == Skill.Role.LEADER:
                return leg.end
        return None

    def _in_a_crowd_from(self, today: int, earned: int, so_far: int) -> int | None:
        """The day from which they will be among people, if they will."""
        if self.where:
            if not self.where.is_a_crowded_place:
                return None
            return self.where.arrives_on or today
        if so_far:
            return today
        for leg in self.legs:
            if leg.end and (hasattr(leg.activity, "stay") or (leg.searches_a_town and leg.end > earned)):
                return leg.start
        return None


def schedules(viewer: Viewer, characters: Sequence[Character], proposals: bool = True) -> list[Schedule]:
    """Pass characters that are open to the viewer, loaded with `with_stats()`."""
    if not characters:
        return []
    character_ids = tuple(character.pk for character in characters)
    queued = queues.by_character(_activities(viewer, character_ids, proposals))
    recoveries = outlook.recoveries(viewer, characters)
    return [_schedule(viewer, recovery, queued[pk]) for pk, recovery in recoveries.items()]


@cached(rows(Activity, HiringSearch, Skill, Stay, Block, BlockKind, Neighborhood, City, Faction))
def _activities(viewer: Viewer, character_ids: tuple[int, ...], proposals: bool) -> list[Activity]:
    activities = Activity.objects.filter(character__in=character_ids)
    if not proposals:
        activities = activities.filter(approved=True)
    related = ("skill", "stay__block__kind", "stay__block__neighborhood__city", "stay__block__neighborhood__faction")
    return list(activities.select_related("search", *related))


def _schedule(viewer: Viewer, recovery: Recovery, queue: list[Activity]) -> Schedule:
    character = recovery.character
    legs = []
    purse = character.purse
    stretches = recovery.follow(queue)
    for number, stretch in enumerate(stretches):
        earlier = stretches[:number]
        cost = _fee(viewer, character, stretch.activity, earlier) + _entry_prices(stretch.activity)
        conflicts = _conflicts(viewer, character, stretch, earlier)
        if short := _shortfall(viewer, character, stretch, cost, purse):
            conflicts.append(f"The purse will be {viewer.coins(short)} short.")
        purse -= cost
        leg = Leg(stretch.activity, start=stretch.start, end=stretch.end, cost=cost, conflicts=conflicts)
        if leg.activity.kind == Activity.Kind.SEARCH:
            leg.searches_a_town = hiring.terms_of(leg.activity, leg.activity.search, viewer.house).needs_town
        legs.append(leg)
    dated = {stretch.activity for stretch in stretches}
    legs += _held_up(character, [activity for activity in queue if activity not in dated])
    return Schedule(character, recovery.where, recovery, legs)


def _held_up(character: Character, activities: list[Activity]) -> list[Leg]:
    """The unconscious will wake, so that is never the reason given."""
    state = State.UP
    if character.state is State.DEAD:
        state = State.DEAD
    return [
        Leg(activity, conflicts=[queues.obstacle(character, activity, activities, state)]) for activity in activities
    ]


def _fee(viewer: Viewer, character: Character, activity: Activity, earlier: list[Stretch]) -> int:
    """For training that has not begun. Each notch in the skill that is trained earlier counts toward it."""
    if activity.kind != Activity.Kind.TRAIN or not activity.skill or activity.done:
        return 0
    if activity.fee is not None:
        return activity.fee
    trained = [stretch.activity.skill_id for stretch in earlier if stretch.activity.kind == Activity.Kind.TRAIN]
    notches = character.track(activity.skill).notches + trained.count(activity.skill_id)
    return training_fee(notches, viewer.house).value


def _entry_prices(activity: Activity) -> int:
    if hasattr(activity, "stay"):
        return activity.stay.block.entry_price * activity.left
    return 0


def _shortfall(viewer: Viewer, character: Character, stretch: Stretch, cost: int, purse: int) -> int:
    """Wages are paid first. Training is paid for on its first day, and a stay day by day."""
    if not cost:
        return 0
    last_payment = stretch.start
    if hasattr(stretch.activity, "stay"):
        last_payment += stretch.activity.left - 1
    wages = sum(wage.due_by(last_payment) for wage in payroll.wages(viewer) if wage.employer_id == character.pk)
    spare = max(0, purse - wages)
    return max(0, cost - spare)


def _conflicts(viewer: Viewer, character: Character, stretch: Stretch, earlier: list[Stretch]) -> list[str]:
    activity, where = stretch.activity, stretch.where
    conflicts = []
    if hasattr(activity, "stay"):
        conflicts += _conflicts_of_a_stay(viewer, character, activity.stay, where)
    if activity.kind == Activity.Kind.SEARCH:
        conflicts += _conflicts_of_a_search(viewer, character, stretch, earlier)
    if activity.kind == Activity.Kind.CARE:
        conflicts += _conflicts_of_care(character, stretch, earlier)
    return conflicts


def _conflicts_of_a_stay(viewer: Viewer, character: Character, stay: Stay, where: Whereabouts | None) -> list[str]:
    place = stay.block.neighborhood
    conflicts = []
    if where and not where.is_in_city_of(stay.block):
        conflicts.append(f"It is in {place.city}, and {character} will be at {where.place}.")
    if place.ground is Ground.HOSTILE and place.shows_its_faction_to(viewer):
        conflicts.append(f"{place.name} {HOSTILE}")
    return conflicts


def _conflicts_of_a_search(viewer: Viewer, character: Character, search: Stretch, earlier: list[Stretch]) -> list[str]:
    activity, where, ladder = search.activity, search.where, viewer.house.ladder
    terms = hiring.terms_of(activity, activity.search, viewer.house)
    conflicts = []
    if terms.needs_town and where and not where.city_id:
        conflicts.append(f"Hirelings are found in a town or city, not at {where.place}.")
    trained = [stretch.activity.skill for stretch in earlier if stretch.activity.kind == Activity.Kind.TRAIN]
    gained = sum(skill.role == Skill.Role.CARAVANNER for skill in trained if skill)
    if not terms.is_open_to(character.notches_as(Skill.Role.CARAVANNER) + gained, ladder):
        conflicts.append(f"It takes {terms.searcher(ladder)}.")
    if activity.days < terms.days_a_find:
        conflicts.append(f"It will end before it finds anyone, which takes {terms.days_a_find} days.")
    return conflicts


def _conflicts_of_care(chemist: Character, care: Stretch, earlier: list[Stretch]) -> list[str]:
    patients = [patient.character for patient in outlook.patients_of(care.activity)]
    absent = outlook.out_of_reach(care.where, care.start, patients)
    conflicts = list(absent.values())
    if not care.activity.done and len(outlook.courses_on(care.start, chemist, earlier)) < len(patients) - len(absent):
        conflicts.append("There will be too few potent doses.")
    return conflicts
