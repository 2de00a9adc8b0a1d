"""The notes on a sheet: its player's and the GM's."""

from campaigns.log.action import GM, Action
from characters.models import Character
from characters.queries.audiences import privately


def write_notes(action: Action, character: Character, column: str, text: str, is_merged: bool) -> None:
    """Save the player's notes or the GM's."""
    setattr(character, column, text)
    character.save(update_fields=[column])
    action.event.is_writing = True
    whose, audience = ("The GM's notes", GM) if column == "gm_notes" else ("Notes", privately(character))
    ending = ", together with changes made elsewhere meanwhile." if is_merged else "."
    action.tell("notes", f"{whose} on {character} saved{ending}", audience, about=[character])
