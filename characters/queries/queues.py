"""Which of a character's activities is done today. Passing days and the planner's forecast share this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from characters.models import Activity, Character
from rulebook.health import State


def by_character(activities: Iterable[Activity]) -> dict[int, list[Activity]]:
    queues = defaultdict(list)
    for activity in activities:
        queues[activity.character_id].append(activity)
    return queues


def obstacle(character: Character, activity: Activity, queue: Sequence[Activity], state: State) -> str:
    """Why an activity is passed over while its character is in that state, if it is."""
    if state is State.DEAD:
        return "The dead do nothing."
    if activity.paused:
        return "Paused."
    is_lain_through = state is State.UNCONSCIOUS and activity.suits_the_unconscious
    if reason := character.why_cannot_act(State.UP if is_lain_through else state):
        return f"Not while {reason}."
    if activity.kind == Activity.Kind.TRAIN and not activity.done:
        for other in queue:
            if other.kind == Activity.Kind.TRAIN and other.done:
                return f"One skill at a time: “{other.label}” is under way."
    return ""


def current(character: Character, queue: Sequence[Activity]) -> Activity | None:
    state = character.state
    return next((plan for plan in queue if plan.approved and not obstacle(character, plan, queue, state)), None)
