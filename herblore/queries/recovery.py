"""When injuries will heal, given all that is planned to speed them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaigns.viewer import Viewer
from characters.models import Activity, Character, Injury
from characters.queries import queues
from cities.models import Whereabouts
from rulebook.health import State


@dataclass
class Stretch:
    """The days that an activity will take, from `start` up to `end`. Others may come in between."""

    activity: Activity
    start: int
    end: int
    where: Whereabouts | None
    """Where its character will be. The activity's block may be in another city, and is then asked about."""

    @property
    def is_out_of_reach(self) -> bool:
        stay = getattr(self.activity, "stay", None)
        return bool(stay and self.where and not self.where.is_in_city_of(stay.block))


@dataclass
class Recovery:
    """One character's days to come, as far as they bear on healing."""

    viewer: Viewer
    character: Character
    where: Whereabouts | None
    restful: list[range] = field(default_factory=list)
    care: list[tuple[range, int]] = field(default_factory=list)
    """Each week of care, and the days by which recovery jumps forward at its end."""
    tonics: list[tuple[int, int]] = field(default_factory=list)
    """The day on which each healing tonic acts, and its gain. An injury gains from only one."""

    def add_care(self, week: range, gain: int, is_restful: bool) -> None:
        """A patient has one chemist at a time."""
        if not any(week.start in other or other.start in week for other, _ in self.care):
            self.care.append((week, gain))
            if is_restful:
                self.restful.append(week)

    def heals_on(self, injury: Injury) -> int:
        """Steps through the days to come, bringing the due day forward for each thing that speeds it."""
        due = injury.heals_on
        day = self.viewer.today
        gains = [(week.stop, gain) for week, gain in self.care]
        if self.tonics and not injury.had_tonic:
            gains.append(min(self.tonics))
        while (self.restful or gains) and day < due:
            if any(day in days for days in self.restful):
                due -= self.viewer.house.restful_healing
            day += 1
            due -= sum(gain for on, gain in gains if on == day)
        return max(due, day, self.viewer.today + 1)

    def complete_on(self) -> int:
        """The day on which the last injury heals."""
        return max(map(self.heals_on, self.character.injury_list))

    def follow(self, queue: Sequence[Activity]) -> list[Stretch]:
        """Each activity that will be done, in the order that they begin. Restful ones are counted as they come.

        The two go together, since the unconscious do little until an injury heals.
        """
        day = self.first_free_day
        where = self.where
        left = {activity: activity.left for activity in queue}
        stretches: dict[Activity, Stretch] = {}
        while left:
            wakes = self._wakes_on(day)
            state = State.UP if wakes is None else State.UNCONSCIOUS
            activity = self._first_of(list(left), state)
            if not activity:
                if wakes is None:
                    break
                day = wakes
                continue
            if not where and (stay := getattr(activity, "stay", None)):
                where = Whereabouts(neighborhood=stay.block.neighborhood)
            stretch = stretches.setdefault(activity, Stretch(activity, day, day, where))
            stretch.end = self._spend(stretch, range(day, day + left[activity]), list(left))
            left[activity] -= stretch.end - day
            if not left[activity]:
                del left[activity]
            day = stretch.end
        return list(stretches.values())

    @property
    def first_free_day(self) -> int:
        if self.where and self.where.arrives_on:
            return int(self.where.arrives_on)
        return self.viewer.today

    def _wakes_on(self, day: int) -> int | None:
        """None if they are not unconscious on that day."""
        if self.character.state is not State.UNCONSCIOUS:
            return None
        wakes = min(map(self.heals_on, self.character.injury_list))
        if wakes <= day:
            return None
        return wakes

    def _first_of(self, queue: list[Activity], state: State) -> Activity | None:
        if self.character.state is State.DEAD:
            return None
        return next((plan for plan in queue if not queues.obstacle(self.character, plan, queue, state)), None)

    def _spend(self, stretch: Stretch, days: range, queue: list[Activity]) -> int:
        """The day on which it stops: at its end, or on waking, if a plan that had to wait then comes first."""
        rests = is_restful(stretch.activity) and not stretch.is_out_of_reach
        if rests:
            self.restful.append(days)
        wakes = self._wakes_on(days.start)
        if wakes is None or wakes >= days.stop or self._first_of(queue, State.UP) == stretch.activity:
            return days.stop
        if rests:
            self.restful[-1] = range(days.start, wakes)
        return wakes


def is_restful(activity: Activity) -> bool:
    stay = getattr(activity, "stay", None)
    return bool(stay and stay.block.kind.restful)
