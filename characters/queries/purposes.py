"""What a test is for: in words, and in steps of a thread's track."""

from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.viewer import Viewer
from characters.models import Call
from threads.models import Thread

JOINING_WORDS = ("to", "for")


@dataclass(frozen=True)
class Purpose:
    words: str = ""
    thread_id: int | None = None
    on_success: int = 0
    on_failure: int = 0
    """In an opposed test, a success is that of the one who tries."""
    is_unasked: bool = False
    """A player can roll it as often as they like, so a critical's tally waits for the GM."""

    @classmethod
    def of_call(cls, call: Call) -> "Purpose":
        return cls(call.purpose, call.thread_id, call.on_success, call.on_failure)

    def as_columns(self) -> dict[str, Any]:
        """Those of a `Call`."""
        steps = {"on_success": self.on_success, "on_failure": self.on_failure}
        return {"purpose": self.words, "thread_id": self.thread_id, **steps}

    @property
    def heading(self) -> str:
        return capfirst(self.words)

    @property
    def clause(self) -> str:
        """To follow "Jane tests Footpad". It is empty, or begins with a space."""
        if not self.words:
            return ""
        first, _, rest = self.words.partition(" ")
        if rest and first.lower() in JOINING_WORDS:
            return f" {first.lower()} {rest}"
        return f" for “{self.words}”"

    def steps(self, succeeded: bool) -> int:
        if succeeded:
            return self.on_success
        return self.on_failure


NO_PURPOSE = Purpose()


@cached(rows(Thread))
def movable_threads(viewer: Viewer) -> list[Thread]:
    """Those that the GM can tie a test to."""
    if not viewer.is_gm:
        return []
    return list(Thread.objects.movable(viewer.campaign).defer("description", "gm_notes"))
