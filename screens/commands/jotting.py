"""The command that jots a note. Its words are the GM's own, so it has no slots."""

import re

from screens.commands.command import Preview, Step
from screens.forms import LONGEST_QUERY

_COMMAND = re.compile(r"\s*(?:note|jot):?\s+(\S.*)", re.IGNORECASE | re.DOTALL)


def note_in(text: str) -> str:
    """Empty if the text is not this command."""
    found = _COMMAND.fullmatch(text)
    if not found:
        return ""
    return found[1].strip()


def preview(text: str) -> Preview:
    note = note_in(text)
    shown = Preview("Jot a note", "pencil", details=[note], is_secret=True, key="note")
    if len(text) >= LONGEST_QUERY:  # The box may have cut it short.
        return shown.refused("That is too long for this box. Press J, or tap Jot, for a longer note.")
    shown.step = Step("Jot", "jot", fields=[("text", note)])
    shown.choices.append(Step("Tell the players too", "jot", fields=[("text", note), ("public", "")]))
    return shown
