"""Several kinds of change to one character at once, as the admin site's form makes them."""

from collections.abc import Mapping
from typing import Any

from campaigns.log.action import Action
from characters.actions import notes, npcs, people
from characters.models import Character, Skill


def revise(
    action: Action,
    character: Character,
    notches: Mapping[Skill, int],
    *,
    hidden: bool | None = None,
    status: str | None = None,
    gm_notes: str | None = None,
    **values: Any,
) -> None:
    """Pass only what changed. Hiding comes first and revealing last, so the players hear of nothing in between."""
    if hidden is True:
        npcs.set_hidden(action, character, hidden=True)
    if values or notches:
        people.edit(action, character, notches, **values)
    if status == Character.Status.RETIRED:
        people.retire(action, character)
    elif status == Character.Status.ACTIVE:
        people.activate(action, character)
    if hidden is False:
        npcs.set_hidden(action, character, hidden=False)
    if gm_notes is not None:
        changed_the_game = bool(action.lines)
        notes.write_notes(action, character, "gm_notes", gm_notes, is_merged=False)
        action.event.is_writing = not changed_the_game  # A rewind keeps writing, and must not keep the rest.
