"""The command that moves a thread's track."""

from campaigns.viewer import Viewer
from rulebook import progress_tracks
from screens.commands import vocabulary
from screens.commands.command import Command, Preview, Step
from screens.commands.grammar import Slot, Values
from screens.commands.vocabulary import Vocabulary, keyword
from threads.actions import tracks
from threads.models import Thread


def _slots(known: Vocabulary) -> list[Slot]:
    return [
        Slot("verb", keyword("advance")),
        Slot("thread", known.thread),
        Slot("steps", vocabulary.number, is_required=False),
    ]


def _preview(viewer: Viewer, values: Values) -> Preview:
    thread = Thread.objects.seen_by(viewer).filter(pk=values["thread"]).first()
    if not thread:
        return Preview("Advance a thread", "circle-question-mark").refused("That thread has just been deleted.")
    by = values.get("steps", 1)
    verb = "Take back" if by < 0 else "Advance"
    preview = Preview(f"{verb} “{thread}”", "circle-question-mark", is_secret=not thread.track_is_public)
    if reason := tracks.why_not_move(thread, by):
        return preview.refused(reason)
    if abs(by) > progress_tracks.MOST_STEPS:
        return preview.refused(f"A track has at most {progress_tracks.MOST_STEPS} steps.")
    assert thread.steps
    after = progress_tracks.moved(thread.filled, thread.steps, by)
    preview.details.append(f"From {thread.progress} to {after}.")
    preview.step = Step(verb, "move_track", args=(thread.pk,), fields=[("by", by)])
    return preview


ADVANCE = Command(
    "advance",
    _slots,
    _preview,
    usage="Type “advance”, a thread and any number of steps, like 2 or -1. For time, type “pass 3 days”.",
    expects="an open thread with a track",
)
