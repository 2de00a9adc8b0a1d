"""Shares one worker among all the GMs of a server, and remembers their answers. No request ever waits for it."""

import atexit
import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from combat.rehearsing.questions import Question
from combat.rehearsing.worker import Worker
from rulebook.rehearsal import Tally
from rulebook.risks import Tallies

MOST_SECONDS = 20
"""Of the worker's time, for one question. Then the tries so far are its answer."""
LONGEST_TURN = 20
"""Seconds. A play that takes longer is cut off, with its process."""
WANTED_SECONDS = 3
"""A question that no page has asked for this long is put aside, until one does."""
IDLE_SECONDS = 300
"""Then the worker's memory is given back."""
ANSWERS_KEPT = 100

logger = logging.getLogger(__name__)


class Status(StrEnum):
    PLAYING = "playing"
    ANSWERED = "answered"
    OUT_OF_TIME = "out of time"
    FAILED = "failed"


@dataclass(frozen=True)
class Progress:
    take: int
    """It rises each time that the GM has the same question played again."""
    tallies: Tallies = field(default_factory=dict)
    status: Status = Status.PLAYING


@dataclass
class _Job:
    question: Question
    progress: Progress
    asked_at: float = 0
    seconds_spent: float = 0


class Schedule:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._changed = threading.Condition()
        self._jobs: OrderedDict[Question, _Job] = OrderedDict()
        self._latest_by_asker: dict[Hashable, _Job] = {}
        self._is_running = False
        self._is_closed = False

    def ask(self, asker: Hashable, question: Question, take: int = 0) -> Progress:
        """Only an asker's latest question is played. One that is asked with a later `take` starts afresh."""
        with self._changed:
            job = self._jobs.pop(question, None)
            if not job or job.progress.take < take:
                job = _Job(question, Progress(take))
            job.asked_at = time.monotonic()
            self._jobs[question] = job
            if len(self._jobs) > ANSWERS_KEPT:
                self._jobs.popitem(last=False)
            if job.progress.status is Status.PLAYING:
                self._latest_by_asker[asker] = job
                self._wake()
            return job.progress

    def close(self) -> None:
        """The server is stopping. It ends the worker in mid-turn, which is then no fault, and none is started anew."""
        with self._changed:
            self._is_closed = True
            self._latest_by_asker.clear()

    def _wake(self) -> None:
        if not self._is_running:
            threading.Thread(target=self._run, name="rehearsals", daemon=True).start()
            self._is_running = True
        self._changed.notify()

    def _run(self) -> None:
        while job := self._wait_for_a_job():
            started = time.monotonic()
            progress = self._after_a_turn(job)
            job.seconds_spent += time.monotonic() - started
            if progress.status is Status.PLAYING and job.seconds_spent >= MOST_SECONDS:
                progress = replace(progress, status=Status.OUT_OF_TIME)
            job.progress = progress

    def _wait_for_a_job(self) -> _Job | None:
        with self._changed:
            job = self._changed.wait_for(self._most_deserving, IDLE_SECONDS)
            if not job:
                self._worker.stop()
                self._is_running = False
            return job

    def _most_deserving(self) -> _Job | None:
        """The one that has had the least time, so that a first figure comes before anyone's finer one."""
        since = time.monotonic() - WANTED_SECONDS
        self._latest_by_asker = {
            asker: job
            for asker, job in self._latest_by_asker.items()
            if job.progress.status is Status.PLAYING and job.asked_at > since
        }
        return min(self._latest_by_asker.values(), key=lambda job: job.seconds_spent, default=None)

    def _after_a_turn(self, job: _Job) -> Progress:
        tallies = job.progress.tallies
        try:
            batch = job.question.next_batch(tallies)
            if not batch:
                return replace(job.progress, status=Status.ANSWERED)
            played = self._worker.play(batch, LONGEST_TURN)
        except TimeoutError:
            return replace(job.progress, status=Status.OUT_OF_TIME)
        except Exception:  # This thread serves every GM, so it outlives one question's failure.
            if not self._is_closed:
                logger.exception("A rehearsal stopped.")
            return Progress(job.progress.take, status=Status.FAILED)
        return replace(job.progress, tallies={**tallies, batch.count: tallies.get(batch.count, Tally()) + played})


schedule = Schedule(Worker())
atexit.register(schedule.close)
