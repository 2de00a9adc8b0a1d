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
    if state is State.UNCONSCIOUS and activity.suits_the_unconscious:
        state = State.UP
    if reason := character.why_cannot_act(state):
        return f"Not while {reason}."
    if activity.kind == Activity.Kind.TRAIN and not activity.done:
        for other in queue:
            if other.kind == Activity.Kind.TRAIN and other.done:
                return f"One skill at a time: “{other.label}” is under way."
    return ""


def current(character: Character, queue: Sequence[Activity]) -> Activity | None:
    """The first in the queue that is approved, and that nothing holds up."""
    state = character.state
    for activity in queue:
        if activity.approved and not obstacle(character, activity, queue, state):
            return activity
    return None
