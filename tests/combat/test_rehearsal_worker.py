"""The schedule and its process: bounded, shared fairly, and never left behind."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from django.conf import settings

from combat.rehearsing import questions, schedule
from combat.rehearsing.questions import AsItStands
from combat.rehearsing.schedule import Schedule, Status
from combat.rehearsing.worker import NICENESS, Worker
from rulebook.battle.setups import Entrant, Figures, Setup
from rulebook.clash import Side
from rulebook.health import Body
from rulebook.house import House
from rulebook.melee import Combatant
from rulebook.reach import FISTS
from rulebook.rehearsal import Tally
from rulebook.skill_tests import Ability
from tests.support.servers import until


def brawl(a_side=1, health=2):
    entrants = []
    for pk, side in enumerate([*Side] * a_side):
        figures = Figures(Combatant(pk, side, Ability(3, 3), FISTS, dr=0, is_players=False), Body(health, 2, health))
        entrants.append(Entrant(pk, side, figures))
    return AsItStands(Setup(tuple(entrants), House()), frozenset())


ENDLESS = brawl(a_side=30, health=200)


@pytest.fixture
def worker():
    made = Worker()
    yield made
    made.stop()


def ended(plan, question, take=0):
    return until(lambda: (progress := plan.ask("GM", question, take)).status is not Status.PLAYING and progress)


def test_a_huge_fight_stops_when_its_time_is_up_with_the_tries_that_it_had(worker, monkeypatch):
    monkeypatch.setattr(schedule, "MOST_SECONDS", 0.01)
    progress = ended(Schedule(worker), brawl(a_side=3, health=200))
    assert progress.status is Status.OUT_OF_TIME
    assert 0 < progress.tallies[0].drawing.times == progress.tallies[0].tries < questions.MOST_TRIES


def test_a_play_that_does_not_end_is_cut_off_with_its_process(worker, monkeypatch):
    monkeypatch.setattr(schedule, "LONGEST_TURN", 0.01)
    progress = ended(Schedule(worker), ENDLESS)
    assert (progress.status, progress.tallies, worker.process) == (Status.OUT_OF_TIME, {}, None)


@pytest.mark.skipif(sys.platform == "win32", reason="It reads a POSIX priority.")
def test_a_worker_that_dies_is_reported_and_replaced_by_a_low_priority_one(worker, monkeypatch):
    plan = Schedule(worker)
    plan.ask("GM", ENDLESS)
    until(lambda: worker.process).kill()
    assert ended(plan, ENDLESS).status is Status.FAILED

    monkeypatch.setattr(questions, "MOST_TRIES", 5)
    assert ended(plan, brawl()).tallies[0].tries == 5
    assert os.getpriority(os.PRIO_PROCESS, worker.process.pid) >= NICENESS
    os.kill(worker.process.pid, signal.SIGINT)
    assert ended(plan, brawl(), take=1).status is Status.ANSWERED


def test_a_killed_server_leaves_no_process_behind():
    """The output ends only when every process that shares it has ended. The worker's one play would take hours."""
    program = """
import pickle, sys, threading
from combat.rehearsing.worker import Worker
first, endless = pickle.load(sys.stdin.buffer)
worker = Worker()
worker.play(first, 100)
threading.Timer(0.2, lambda: print("django" in sys.modules, flush=True)).start()
worker.play(endless, 100)
"""
    batches = [replace(question.next_batch({}), most_tries=1) for question in (brawl(), brawl(1000, 200))]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=settings.BASE_DIR, **pipes) as server:
        pickle.dump(batches, server.stdin)
        server.stdin.flush()
        assert server.stdout.readline().strip() == b"False"
        server.kill()
        assert server.communicate(timeout=60) == (b"", b"")


def test_a_server_that_stops_during_a_rehearsal_does_so_quietly():
    """The pause as it exits gives the schedule's thread the time to complain."""
    program = """
import atexit, pickle, sys, time
atexit.register(time.sleep, 0.5)
from combat.rehearsing.schedule import schedule
question = pickle.load(sys.stdin.buffer)
while not schedule.ask("GM", question).tallies:
    time.sleep(0.02)
"""
    question = pickle.dumps(brawl(a_side=3, health=200))
    command = [sys.executable, "-c", program]
    server = subprocess.run(command, input=question, cwd=settings.BASE_DIR, capture_output=True, timeout=120)
    assert (server.returncode, server.stderr) == (0, b"")


class Turns:
    """Stands in for the worker, and plays one try each time that it is let."""

    def __init__(self):
        self.played = []
        self.let = threading.Semaphore(0)

    def play(self, batch, patience):
        self.played.append(len(batch.setup.entrants) // 2)
        self.let.acquire()
        return Tally(tries=1)

    def stop(self):
        self.played.append("stopped")


def test_a_new_question_goes_first_and_an_askers_earlier_one_is_dropped(monkeypatch):
    monkeypatch.setattr(schedule, "WANTED_SECONDS", 1000)
    monkeypatch.setattr(schedule, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(questions, "MOST_TRIES", 2)
    turns = Turns()
    plan = Schedule(turns)
    plan.ask("one GM", brawl(1))
    until(lambda: turns.played)
    plan.ask("another", brawl(2))
    plan.ask("another", brawl(3))
    turns.let.release(10)
    until(lambda: "stopped" in turns.played)
    assert turns.played[:2] == [1, 3]
    assert sorted(turns.played[:-1]) == [1, 1, 3, 3]


def test_a_question_that_nobody_asks_any_more_is_put_aside_and_few_are_kept(monkeypatch):
    monkeypatch.setattr(schedule, "WANTED_SECONDS", 1000)
    monkeypatch.setattr(schedule, "IDLE_SECONDS", 0.01)
    monkeypatch.setattr(schedule, "ANSWERS_KEPT", 1)
    turns = Turns()
    plan = Schedule(turns)
    plan.ask("GM", brawl(1))
    until(lambda: turns.played)
    monkeypatch.setattr(schedule, "WANTED_SECONDS", 0)
    turns.let.release(10)
    until(lambda: turns.played == [1, "stopped"])
    assert plan.ask("GM", brawl(1)).tallies[0].tries == 1
    plan.ask("GM", brawl(2))
    assert plan.ask("GM", brawl(1)).tallies == {}
