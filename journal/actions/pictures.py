"""Gives a thing its picture, and takes it away."""

from campaigns.log.action import GM, Action, Audience
from campaigns.models import Picture, Thing
from campaigns.pictures import StoredPicture, add_picture
from characters.models import Character
from characters.queries.audiences import privately
from rulebook.errors import RuleError


def set_picture(action: Action, thing: Thing, stored: StoredPicture) -> None:
    thing.picture = add_picture(action, stored)
    thing.save(update_fields=["picture"])
    action.tell("world", f"{thing} has a new {_word_for(thing)}.", _audience(thing), about=[thing])


def remove_picture(action: Action, thing: Thing) -> None:
    if not thing.picture_id:
        raise RuleError(f"{thing} has no {_word_for(thing)} to remove.")
    thing.picture = None
    thing.save(update_fields=["picture"])
    action.tell("world", f"{thing} no longer has a {_word_for(thing)}.", _audience(thing), about=[thing])


def add_for_a_text(action: Action, stored: StoredPicture) -> Picture:
    """It counts as writing, so a rewind keeps it along with the text.

    It tells nothing, so the ledger offers no Undo for it: the step that shows is the saving of the text.
    """
    action.event.is_writing = True
    return add_picture(action, stored)


def _word_for(thing: Thing) -> str:
    return "portrait" if isinstance(thing, Character) else "picture"


def _audience(thing: Thing) -> Audience:
    if isinstance(thing, Character):
        return privately(thing)
    return GM
