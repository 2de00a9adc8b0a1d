"""Skill tests: made by the GM, called for and answered, or rolled unasked."""

from campaigns.log.action import GM, Action
from campaigns.log.shown_rolls import ShownRoll
from characters.actions import tallies
from characters.models import Call, Character, HeldTally, Skill
from characters.queries.audiences import openly, privately
from rulebook.dice import percent
from rulebook.skill_tests import Roll
from rulebook.working import Sum


def _require_may_roll(action: Action, character: Character) -> None:
    """The GM may roll for anyone, such as for the unconscious against a poison."""
    if not action.is_gm:
        character.require_may_act(action, consequence="cannot roll")


def _shown(character: Character, skill: Skill, roll: Roll) -> ShownRoll:
    return ShownRoll.of_roll(str(character), str(skill), roll, skill.aptitude.title(), character.crest)


def make_test(
    action: Action, character: Character, skill: Skill, dv: Sum, typed: int | None, secret: bool = False
) -> None:
    roll = character.ability(skill).roll(action.house, action.die, typed)
    outcome = "success" if roll.meets(dv.value) else "failure"
    if roll.critical:
        outcome += ", on a critical"
    against = str(dv.value)
    if dv.is_overridden:
        against += " (the GM's DV)"
    result = f"{character} tests {skill}: {roll.total} against {against}, {outcome}."
    shown = _shown(character, skill, roll).judged(dv.value, roll.meets(dv.value))
    if secret:
        action.tell("roll", f"In secret: {result}", GM, about=[character], working=[roll.working, dv], roll=shown)
    else:
        action.tell("roll", result, openly(character), about=[character], working=[roll.working, dv], roll=shown)
    if roll.critical and secret:
        HeldTally.objects.create(campaign=action.campaign, character=character, skill=skill, secret=True, result=result)
    elif roll.critical:
        tallies.mark(action, character, skill, "a critical")


def call_for(action: Action, call: Call) -> None:
    character = call.character
    dv = call.dv
    character.require_may_act(action, "who", consequence="cannot be asked. Leave them out, or roll for them")
    call.save()
    odds = percent(character.ability(call.skill).odds(dv.value))
    text = f"The GM asks {character} to test {call.skill} against {dv.value} ({odds})."
    action.tell("roll", text, privately(character), about=[character], working=[dv])


def answer(action: Action, call: Call, character: Character, typed: int | None) -> None:
    _require_may_roll(action, character)
    make_test(action, character, call.skill, call.dv, typed)
    call.delete()


def withdraw(action: Action, call: Call) -> None:
    action.tell("roll", f"The GM withdraws {call}.", privately(call.character), about=[call.character])
    call.delete()


def roll_skill(action: Action, character: Character, skill: Skill, typed: int | None) -> None:
    """It answers the first test of that skill that waits, if one does."""
    call = character.calls.filter(skill=skill).first()
    if call:
        answer(action, call, character, typed)
    else:
        roll_unasked(action, character, skill, typed)


def roll_unasked(action: Action, character: Character, skill: Skill, typed: int | None) -> None:
    """It has no DV, and its tally waits for the GM, so that nobody can farm tallies."""
    _require_may_roll(action, character)
    roll = character.ability(skill).roll(action.house, action.die, typed)
    text = f"{character} rolls {skill}: {roll.total}."
    if roll.critical:
        result = f"{character} rolls {skill}: {roll.total}, a critical."
        HeldTally.objects.create(
            campaign=action.campaign, character=character, skill=skill, secret=False, result=result
        )
        text = f"{result} Its tally waits for the GM."
    shown = _shown(character, skill, roll)
    action.tell("roll", text, openly(character), about=[character], working=[roll.working], roll=shown)


def grant(action: Action, held: HeldTally, character: Character) -> None:
    if held.secret:
        action.mark_as_reveal()
        action.tell("roll", f"Revealed: {held.result}", openly(character), about=[character])
    tallies.mark(action, character, held.skill, "a critical")
    held.delete()


def dismiss(action: Action, held: HeldTally) -> None:
    audience = GM if held.secret else privately(held.character)
    text = f"The GM gives {held.character} no tally for the critical in {held.skill}."
    action.tell("tally", text, audience, about=[held.character])
    held.delete()
