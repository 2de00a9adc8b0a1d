"""What follows from a test, plain or opposed: a critical's tally, and a step of the track that it is tied to."""

from campaigns.log.action import GM, Action
from characters.actions import tallies
from characters.models import Character, HeldTally, Skill
from characters.queries.audiences import privately
from characters.queries.purposes import Purpose
from rulebook.skill_tests import Roll
from threads.actions import tracks
from threads.models import Thread


def in_words(roll: Roll, succeeded: bool) -> str:
    outcome = "success" if succeeded else "failure"
    if roll.critical:
        outcome += ", on a critical"
    return outcome


def mark_tally(action: Action, character: Character, skill: Skill) -> None:
    tallies.mark(action, character, skill, "a critical")


def reward_critical(action: Action, character: Character, skill: Skill, purpose: Purpose) -> None:
    """Of an open test."""
    if not purpose.is_unasked:
        mark_tally(action, character, skill)
        return
    result = f"{character} tests {skill}{purpose.clause}, with a critical."
    HeldTally.objects.create(campaign=action.campaign, character=character, skill=skill, secret=False, result=result)
    action.tell("tally", f"{character}'s tally in {skill} waits for the GM.", privately(character), about=[character])


def hold_secret_tally(action: Action, character: Character, skill: Skill, result: str, purpose: Purpose) -> None:
    """Players are told the `result` if the tally is revealed. They are never told the purpose."""
    HeldTally.objects.create(
        campaign=action.campaign, character=character, skill=skill, secret=True, result=result, purpose=purpose.words
    )


def move_track(action: Action, purpose: Purpose, successes: list[bool]) -> None:
    """Several results make one move. It is told just as a move by hand is, so it gives no secret test away."""
    steps = sum(purpose.steps(succeeded) for succeeded in successes)
    if not purpose.thread_id or not steps:
        return
    thread = Thread.objects.get(campaign=action.campaign, pk=purpose.thread_id)
    if thread.is_open and thread.steps:
        tracks.move(action, thread, steps)
    else:
        action.tell("thread", f"“{thread}” is closed or has no track now, so the test does not move it.", GM)
