"""Setting up a thread's track, and moving it."""

from collections.abc import Mapping
from typing import Any

from campaigns.log.action import EVERYONE, GM, Action, Audience
from campaigns.log.facts import Fact, Happened, Named
from rulebook import progress_tracks
from rulebook.errors import RuleError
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
    before = thread.filled
    thread.filled = progress_tracks.moved(before, thread.steps, by=steps)
    if thread.filled == before:
        return 0
    thread.fullness_noted = False
    thread.save(update_fields=["filled", "fullness_noted"])
    verb = "advances" if steps > 0 else "falls back"
    fact = Fact(Happened.THREAD, what=Named.of(thread), before=before, amount=thread.filled)
    text = f"“{thread}” {verb} to {thread.progress}."
    action.tell("thread", text, audience_of_track(thread), about=[thread], facts=[fact])
    if thread.is_full:
        _tell_that_it_is_full(action, thread)
    return thread.filled - before


def why_not_move(thread: Thread, steps: int) -> str:
    """Empty if the move would change something."""
    if not thread.is_open:
        return f"“{thread}” is {thread.status}. Reopen it first."
    if not thread.steps:
        return f"“{thread}” has no track."
    if not steps:
        return "Move it by at least one step."
    if steps > 0 and thread.is_full:
        return f"The track of “{thread}” is full already."
    if steps < 0 and not thread.filled:
        return f"The track of “{thread}” is empty already."
    return ""


def move_by_hand(action: Action, thread: Thread, steps: int) -> None:
    """From wherever it stands now, so that moves from two screens both count."""
    if reason := why_not_move(thread, steps):
        raise RuleError(reason)
    move(action, thread, steps)


def change(action: Action, thread: Thread, values: Mapping[str, Any]) -> None:
    """Pass only the columns that the GM changed, so that what another screen changed meanwhile is kept."""
    changed = {column: value for column, value in values.items() if getattr(thread, column) != value}
    if not changed:
        raise RuleError("Nothing was changed.")
    was_public, was_full = thread.track_is_public, thread.is_full
    for column, value in changed.items():
        setattr(thread, column, value)
    if not thread.steps:
        raise RuleError("This track was taken away meanwhile. Reload the page to add another.")
    thread.filled = min(thread.filled, thread.steps)
    if "steps" in changed:
        thread.fullness_noted = False
    if "days_per_step" in changed:
        thread.step_due_on = thread.days_per_step and action.today + thread.days_per_step
    thread.save()
    if thread.track_is_public and not was_public:
        action.mark_as_reveal()
    action.tell("thread", _described(thread), audience_of_track(thread), about=[thread])
    if thread.is_full and not was_full:
        _tell_that_it_is_full(action, thread)


def remove(action: Action, thread: Thread) -> None:
    if not thread.steps:
        raise RuleError(f"“{thread}” has no track.")
    for column in Thread.TRACK_COLUMNS:
        setattr(thread, column, Thread._meta.get_field(column).get_default())  # type: ignore[union-attr]
    thread.save(update_fields=Thread.TRACK_COLUMNS)
    action.tell("thread", f"“{thread}” has a track no longer.", GM, about=[thread])


def note_fullness(action: Action, thread: Thread) -> None:
    """The thread stays open, and no longer waits on the GM."""
    if not thread.is_open or not thread.is_full or thread.fullness_noted:
        raise RuleError("That has been dealt with already.")
    thread.fullness_noted = True
    thread.save(update_fields=["fullness_noted"])
    action.tell("thread", f"“{thread}” stays open, with its track full.", GM, about=[thread])


class TracksDay:
    """The tracks that fill by themselves, while days pass."""

    def __init__(self, action: Action) -> None:
        self.action = action
        filling = Thread.objects.filling_by_days(action.campaign)
        self.step_days = {thread: thread.step_days(action.today) for thread in filling}

    def fill(self) -> None:
        for thread, days in self.step_days.items():
            if self.action.today in days:
                move(self.action, thread, 1)


def _described(thread: Thread) -> str:
    track = "secret track" if thread.track_is_secret else "track"
    text = f"The {track} of “{thread}” stands at {thread.progress}"
    if thread.days_per_step:
        text += f", and fills a step {progress_tracks.pace_in_words(thread.days_per_step)}"
    return f"{text}."


def _tell_that_it_is_full(action: Action, thread: Thread) -> None:
    action.tell("thread", f"The track of “{thread}” is full.", GM, about=[thread])
