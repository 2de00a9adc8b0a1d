"""Moving a thread's track."""

from campaigns.log.action import EVERYONE, GM, Action, Audience
from rulebook import progress_tracks
from threads.models import Thread


def audience_of_track(thread: Thread) -> Audience:
    if thread.track_is_public:
        return EVERYONE
    return GM


def move(action: Action, thread: Thread, steps: int) -> int:
    """Forwards, or back if `steps` is negative, and return how far it went. A full track only tells the GM.

    Nothing happens to a thread that is closed or has no track.
    """
    if not thread.is_open or not thread.steps:
        return 0
    distance = progress_tracks.moved(thread.filled, thread.steps, by=steps) - thread.filled
    if not distance:
        return 0
    thread.filled += distance
    thread.fullness_noted = False
    thread.save(update_fields=["filled", "fullness_noted"])
    verb = "advances" if distance > 0 else "falls back"
    action.tell("thread", f"“{thread}” {verb} to {thread.progress}.", audience_of_track(thread), about=[thread])
    if thread.is_full:
        action.tell("thread", f"The track of “{thread}” is full.", GM, about=[thread])
    return distance
