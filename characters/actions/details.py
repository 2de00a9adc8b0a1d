"""The short lines on a person's page: their calling, their looks and their want."""

from campaigns.log.action import GM, Action
from characters.actions import people
from characters.models import Character
from characters.queries.audiences import openly
from rulebook.errors import RuleError

SECRECY_COLUMNS = {"looks": "looks_are_secret", "want": "want_is_secret"}
"""The lines that can be kept from the players, each with the column that says whether it is."""
ON_THE_SHEET = ("name", "alias")


def write(action: Action, character: Character, column: str, text: str) -> None:
    old = getattr(character, column)
    if text == old:
        raise RuleError("Nothing was changed.")
    if column in ON_THE_SHEET:
        people.edit(action, character, notches={}, **{column: text})
        return
    setattr(character, column, text)
    character.save(update_fields=[column])
    told = f"{character}'s {column}: {_quoted(text)}."
    if old:
        told += f" It was {_quoted(old)}."
    action.tell("people", told, GM, about=[character])


def set_secret(action: Action, character: Character, column: str, secret: bool) -> None:
    flag = SECRECY_COLUMNS[column]
    side = "secret" if secret else "public"
    if getattr(character, flag) == secret:
        raise RuleError(f"That is already {side}.")
    setattr(character, flag, secret)
    character.save(update_fields=[flag])
    text = getattr(character, column)
    if text and not secret:
        action.mark_as_reveal()
        action.tell("people", f"{character}'s {column}: {_quoted(text)}.", openly(character), about=[character])
    else:
        action.tell("people", f"Now {side}: {character}'s {column}.", GM, about=[character])


def _quoted(text: str) -> str:
    return f"“{text}”" if text else "nothing"
