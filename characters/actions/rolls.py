"""Skill tests: made by the GM, called for and answered, or rolled unasked."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.log.action import GM, GM_IN_FULL, Action, Audience
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import opposed, outcomes, spending
from characters.models import Call, Character, HeldTally, Skill
from characters.queries.audiences import openly, privately
from characters.queries.purposes import NO_PURPOSE, Purpose
from rulebook import conditions
from rulebook.dice import percent
from rulebook.skill_tests import Modifier, Roll
from rulebook.tasks import Task


def _require_may_roll(action: Action, character: Character) -> None:
    """The GM may roll for anyone, such as for the unconscious against a poison."""
    if not action.is_gm:
        character.require_may_act(action, consequence="cannot roll")


def _shown(character: Character, skill: Skill, roll: Roll, purpose: Purpose) -> ShownRoll:
    shown = ShownRoll.of_roll(str(character), str(skill), roll, skill.aptitude.title(), character.crest)
    return replace(shown, purpose=purpose.heading)


def make_test(
    action: Action,
    character: Character,
    skill: Skill,
    task: Task,
    typed: int | None,
    secret: bool = False,
    purpose: Purpose = NO_PURPOSE,
) -> bool:
    """Returns whether it succeeded."""
    [succeeded] = make_tests(action, [character], skill, task, typed, secret, purpose)
    return succeeded


def make_tests(
    action: Action, tested: list[Character], skill: Skill, task: Task, typed: int | None, secret: bool, purpose: Purpose
) -> list[bool]:
    successes = [_test_one(action, character, skill, task, typed, secret, purpose) for character in tested]
    spending.after_roll(action, [spending.Part(character, skill) for character in tested], secret)
    outcomes.move_track(action, purpose, successes)
    return successes


def _test_one(
    action: Action, character: Character, skill: Skill, task: Task, typed: int | None, secret: bool, purpose: Purpose
) -> bool:
    """Returns whether it succeeded."""
    roll = character.ability(skill, action.house).roll(action.house, action.die, typed)
    dv = task.dv(character.bearer(skill))
    succeeded = roll.meets(dv.value)
    against = str(dv.value)
    if dv.is_overridden:
        against += " (the GM's DV)"
    verdict = f"{roll.total} against {against}, {outcomes.in_words(roll, succeeded)}"
    result = f"{character} tests {skill}{purpose.clause}: {verdict}."
    shown = _shown(character, skill, roll, purpose).judged(dv.value, succeeded)
    if secret:
        action.tell("roll", f"In secret: {result}", GM, about=[character], working=[roll.working, dv], roll=shown)
    else:
        action.tell("roll", result, openly(character), about=[character], working=[roll.working, dv], roll=shown)
    if roll.critical and secret:
        outcomes.hold_secret_tally(action, character, skill, f"{character} tests {skill}: {verdict}.", purpose)
    elif roll.critical:
        outcomes.reward_critical(action, character, skill, purpose)
    return succeeded


def call_for(action: Action, call: Call) -> None:
    character = call.character
    dv = call.task(action.house).dv(character.bearer(call.skill))
    character.require_may_act(action, "who", consequence="cannot be asked. Leave them out, or roll for them")
    call.save()
    odds = percent(character.ability(call.skill, action.house).odds(dv.value))
    text = f"The GM asks {character} to test {call.skill} against {dv.value}{Purpose.of_call(call).clause} ({odds})."
    action.tell("roll", text, privately(character), about=[character], working=[dv])


def answer(action: Action, call: Call, character: Character, typed: int | None) -> None:
    _require_may_roll(action, character)
    if call.rival_id:
        opposed.answer(action, call, character, typed)
    else:
        make_test(action, character, call.skill, call.task(action.house), typed, purpose=Purpose.of_call(call))
    call.delete()


def withdraw(action: Action, call: Call) -> None:
    """Where both sides are still to roll, neither does."""
    for gone in filter(None, [call, call.rivals_call()]):
        action.tell("roll", f"The GM withdraws {gone}.", privately(gone.character), about=[gone.character])
        gone.delete()
    if call.rival and call.rival_dice is not None:
        text = f"The GM withdraws the test that {call.rival} has rolled for."
        action.tell("roll", text, privately(call.rival), about=[call.rival])


def roll_skill(action: Action, character: Character, skill: Skill, typed: int | None, purpose: Purpose) -> None:
    """It answers the first test of that skill that waits, if one does. That has its own purpose."""
    call = character.calls.filter(skill=skill).first()
    if call:
        answer(action, call, character, typed)
    else:
        roll_unasked(action, character, skill, typed, purpose)


def roll_unasked(action: Action, character: Character, skill: Skill, typed: int | None, purpose: Purpose) -> None:
    """It has no DV, and its tally waits for the GM, so that nobody can farm tallies."""
    _require_may_roll(action, character)
    roll = character.ability(skill, action.house).roll(action.house, action.die, typed)
    text = f"{character} rolls {skill}{purpose.clause}: {roll.total}."
    if roll.critical:
        result = f"{character} rolls {skill}{purpose.clause}: {roll.total}, a critical."
        HeldTally.objects.create(
            campaign=action.campaign, character=character, skill=skill, secret=False, result=result
        )
        text = f"{result} Its tally waits for the GM."
    shown = _shown(character, skill, roll, purpose)

    def tell(audience: Audience, modifiers: Sequence[Modifier]) -> None:
        line = text + _touched_by(modifiers)
        action.tell("roll", line, audience, about=[character], working=[roll.working], roll=shown)

    # With no number to change, a secret condition has no effect for players to see.
    modifiers = conditions.modifiers(character.bearer(skill))
    public = [modifier for modifier in modifiers if not modifier.gm_label]
    audience = openly(character)
    if public == modifiers or audience == GM:
        tell(audience, conditions.shown(modifiers, to_gm=True))
    else:
        tell(GM_IN_FULL, conditions.shown(modifiers, to_gm=True))
        tell(replace(audience, gm=False), public)
    spending.after_roll(action, [spending.Part(character, skill)])


def _touched_by(modifiers: Sequence[Modifier]) -> str:
    return "".join(f" {modifier.label} makes it {modifier.effect}." for modifier in modifiers)


def grant(action: Action, held: HeldTally, character: Character) -> None:
    if held.secret:
        action.mark_as_reveal()
        action.tell("roll", f"Revealed: {held.result}", openly(character), about=[character])
    outcomes.mark_tally(action, character, held.skill)
    held.delete()


def dismiss(action: Action, held: HeldTally) -> None:
    audience = GM if held.secret else privately(held.character)
    text = f"The GM gives {held.character} no tally for the critical in {held.skill}."
    action.tell("tally", text, audience, about=[held.character])
    held.delete()
