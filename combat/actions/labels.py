"""Words on a fight's map.

A change replaces the label's row. So changes undo only in order, and none can uncover words written in secret.
"""

from campaigns.log.action import GM, Action
from campaigns.log.queries import PREP
from combat.actions import painting
from combat.models import Fight, MapLabel
from combat.queries.terrain import Label
from rulebook.errors import RuleError

MOST_LABELS = 50


def write(action: Action, fight: Fight, label: Label) -> None:
    """In place of any label on its hex."""
    painting.require_map(fight)
    if not label.hex.on_map:
        raise RuleError("That hex is off the map.")
    before = {row.hex: Label(row.hex, row.text, row.secret) for row in fight.labels.all()}
    if before.get(label.hex) == label:
        raise RuleError("Nothing was changed.")
    if label.hex not in before and len(before) >= MOST_LABELS:
        raise RuleError(f"A map holds at most {MOST_LABELS} labels. Remove one first.", "text")
    painting.lay_labels(action, fight, [label])
    how = "in secret" if label.secret else "for all to see"
    action.tell(PREP, f"Labelled the map “{label.text}”, {how}.", GM, about=[fight])


def reveal(action: Action, fight: Fight, row: MapLabel) -> None:
    if not row.secret:
        raise RuleError("That label is no secret.")
    painting.lay_labels(action, fight, [Label(row.hex, row.text)])
    action.tell(PREP, f"Revealed the label “{row.text}”.", GM, about=[fight])


def remove(action: Action, fight: Fight, row: MapLabel) -> None:
    row.delete()
    action.tell(PREP, f"Removed the label “{row.text}”.", GM, about=[fight])
