"""The notes on a sheet: its player's and the GM's."""

from campaigns.log.action import GM, Action
from characters.models import Character
from characters.queries.audiences import privately


def saved_words(is_merged: bool) -> str:
    if is_merged:
        return "saved, together with changes made elsewhere meanwhile"
    return "saved"


def write_notes(action: Action, character: Character, column: str, text: str, is_merged: bool) -> None:
    """Save the player's notes or the GM's."""
    setattr(character, column, text)
    character.save(update_fields=[column])
    action.event.is_writing = True
    saved = saved_words(is_merged)
    if column == "gm_notes":
        action.tell("notes", f"The GM's notes on {character} {saved}.", GM, about=[character])
    else:
        action.tell("notes", f"Notes on {character} {saved}.", privately(character), about=[character])
