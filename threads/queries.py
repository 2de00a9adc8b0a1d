"""Threads as plain values, which hold only what their viewer may know."""

from dataclasses import dataclass, replace

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from threads.models import Thread

READS = rows(Thread)


@dataclass(frozen=True)
class ShownThread:
    """To a player, one whose track is secret has no track."""

    pk: int
    name: str
    status: str
    secret: bool
    days_open: int | None = None
    """For the GM alone, since it may have been secret at first."""
    steps: int | None = None
    filled: int = 0
    progress: str = ""
    track_is_public: bool = False
    days_per_step: int | None = None
    step_days: range = range(0)
    needs_the_gm: bool = False

    @property
    def is_open(self) -> bool:
        return self.status == Thread.Status.OPEN

    @property
    def is_full(self) -> bool:
        return self.filled == self.steps


def shown(viewer: Viewer, thread: Thread) -> ShownThread:
    known = ShownThread(thread.pk, thread.name, thread.status, thread.secret)
    if viewer.is_gm:
        needs_the_gm = thread.is_open and thread.is_full and not thread.fullness_noted
        known = replace(known, days_open=max(0, viewer.today - thread.opened_on), needs_the_gm=needs_the_gm)
    if viewer.is_gm or thread.track_is_public:
        known = replace(
            known,
            steps=thread.steps,
            filled=thread.filled,
            progress=thread.progress,
            track_is_public=thread.track_is_public,
            days_per_step=thread.days_per_step,
            step_days=thread.step_days(viewer.today),
        )
    return known


@cached(READS)
def all_threads(viewer: Viewer) -> list[ShownThread]:
    """The open ones first, by their tracks, and then the newest. A move changes no order."""
    threads = [shown(viewer, thread) for thread in Thread.objects.seen_by(viewer).defer("description", "gm_notes")]
    return sorted(threads, key=lambda thread: (_urgency(thread), -thread.pk))


def _urgency(thread: ShownThread) -> int:
    """A track that is moved at the table, such as a chase, comes before one that fills by days."""
    if not thread.is_open:
        return 3
    if not thread.steps:
        return 2
    return 1 if thread.days_per_step else 0


@cached(READS)
def open_threads(viewer: Viewer) -> list[ShownThread]:
    return [thread for thread in all_threads(viewer) if thread.is_open]
