"""When injuries will heal, given all that is planned to speed them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from campaigns.viewer import Viewer
from characters import queues
from characters.models import Activity, Character, Injury
from rulebook.health import State


@dataclass
class Recovery:
    viewer: Viewer
    character: Character
    restful: list[range] = field(default_factory=list)
    care: list[tuple[range, int]] = field(default_factory=list)
    """Each week of care, and the days by which recovery jumps forward at its end."""
    tonics: list[tuple[int, int]] = field(default_factory=list)
    """The day on which each healing tonic acts, and its gain. An injury gains from only one."""

    def add_care(self, week: range, gain: int, is_restful: bool) -> None:
        """A patient has one chemist at a time."""
        if not any(week.start in other or other.start in week for other, _ in self.care):
            self.care.append((week, gain))
            self.restful += [week] * is_restful

    def heals_on(self, injury: Injury) -> int:
        due, day = injury.heals_on, self.viewer.today
        gains = [(week.stop, gain) for week, gain in self.care] + ([] if injury.had_tonic else sorted(self.tonics)[:1])
        while (self.restful or gains) and day < due:
            due -= self.viewer.house.restful_healing * any(day in days for days in self.restful)
            day += 1
            due -= sum(gain for on, gain in gains if on == day)
        return max(due, day, self.viewer.today + 1)

    def complete_on(self) -> int:
        return max(map(self.heals_on, self.character.injury_list))

    def follow(self, queue: Sequence[Activity], day: int) -> Iterator[tuple[Activity, int]]:
        """Each activity that will be done from `day` on, with its first day. Restful ones are counted as they come.

        The two go together, since the unconscious do little until an injury heals.
        """
        rest, state = list(queue), self.character.state
        while rest:
            wakes = min(map(self.heals_on, self.character.injury_list)) if state is State.UNCONSCIOUS else None
            if wakes is not None and day >= wakes:
                state, wakes = State.UP, None
            if activity := next((one for one in rest if not queues.obstacle(one, rest, state)), None):
                rest.remove(activity)
                self.restful += [range(day, day + activity.left)] * is_restful(activity)
                yield activity, day
                day += activity.left
            elif wakes is None:
                return
            else:
                day = wakes


def is_restful(activity: Activity) -> bool:
    stay = getattr(activity, "stay", None)
    return bool(stay and stay.block.kind.restful)
