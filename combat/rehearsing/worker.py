"""The process that plays. A thread would hold the server's GIL, and every phone would wait for it.

It is spawned on every system, since forking a server that has threads is not safe. So it imports this module afresh,
and this module must stay quick to import.
"""

import ctypes
import multiprocessing
import os
import random
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import lru_cache
from multiprocessing.connection import Connection

from combat.rehearsing.questions import Batch
from rulebook.battle.simulation import Simulation
from rulebook.rehearsal import Tally

TURN_SECONDS = 0.15
NICENESS = 10
BELOW_NORMAL_PRIORITY_CLASS = 0x4000
SIMULATIONS_KEPT = 6

_simulation_of = lru_cache(SIMULATIONS_KEPT)(Simulation)
_chance = random.Random()
"""Seeded by the system, and used for nothing else. So no real roll follows from it, or is changed by it."""


def die(sides: int) -> int:
    return int(_chance.random() * sides) + 1


def play(batch: Batch) -> Tally:
    """For one turn. A play that has begun is finished, or long fights would be counted too seldom."""
    simulation = _simulation_of(batch.setup)
    deadline = time.monotonic() + TURN_SECONDS
    endings = [simulation.play(die)]
    while len(endings) < batch.most_tries and time.monotonic() < deadline:
        endings.append(simulation.play(die))
    return Tally.of(endings, batch.watched)


class Worker:
    """The server's end of it, for one thread. The process starts when it is first needed, and again after `stop`."""

    def __init__(self) -> None:
        self.process: multiprocessing.process.BaseProcess | None = None

    def play(self, batch: Batch, patience: float) -> Tally:
        """Raises `TimeoutError` after `patience` seconds, and `EOFError` or another `OSError` if the process dies."""
        try:
            if not (self.process and self.process.is_alive()):
                self._start()
            self._pipe.send(batch)
            if not self._pipe.poll(patience):
                raise TimeoutError
            tally: Tally = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise
        return tally

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()
            self._pipe.close()
            self.process = None

    def _start(self) -> None:
        self.stop()
        spawning = multiprocessing.get_context("spawn")
        self._pipe, its_end = spawning.Pipe()
        with its_end:
            process = spawning.Process(target=_serve, args=[its_end], name="rehearsals", daemon=True)
            process.start()
        self.process = process


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both processes. The server ends this one.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _lower_priority()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(play(pipe.recv()))


def _end_with_the_server() -> None:
    """Even if it was killed, and in the middle of a play."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetCurrentProcess.restype = ctypes.c_void_p
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with suppress(PermissionError):  # Some sandboxes refuse even this.
            os.nice(NICENESS)
