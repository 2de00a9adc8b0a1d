"""Which of a character's activities is done today. Passing days and the planner's forecast share this."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from characters.models import Activity, Character
from rulebook.health import State

WHILE_UNCONSCIOUS = (Activity.Kind.REST, Activity.Kind.STAY)


def by_character(activities: Iterable[Activity]) -> dict[int, list[Activity]]:
    queues = defaultdict(list)
    for activity in activities:
        queues[activity.character_id].append(activity)
    return queues


def obstacle(activity: Activity, queue: Sequence[Activity], state: State) -> str:
    """Why an activity is passed over for now, if it is."""
    if state is State.DEAD:
        return "The dead do nothing."
    if activity.paused:
        return "Paused."
    if state is State.UNCONSCIOUS and activity.kind not in WHILE_UNCONSCIOUS:
        return "Not while unconscious."
    if activity.kind == Activity.Kind.TRAIN and not activity.done:
        for other in queue:
            if other.kind == Activity.Kind.TRAIN and other.done:
                return f"One skill at a time: “{other.label}” is under way."
    return ""


def current(character: Character, queue: Sequence[Activity]) -> Activity | None:
    state = character.state
    return next((one for one in queue if one.approved and not obstacle(one, queue, state)), None)
