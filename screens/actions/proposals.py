"""The workshop's way to change anything: propose it, see what it would do, and confirm just that."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from campaigns.log.action import Action, previewing
from campaigns.viewer import Viewer
from rulebook.errors import RuleError
from rulebook.house import House
from screens.queries.workshop import differences, people
from screens.queries.workshop.differences import Difference
from screens.queries.workshop.people import Touched

Proposal = Callable[[Action], None]
"""Makes the change. It tells of it in a line of the kind "rules", which names all that it replaces."""

OVERTAKEN = "Something has changed since you saw what this would do. Look it over again, then confirm."


@dataclass(frozen=True)
class Preview:
    before: House
    after: House
    touched: list[Touched]
    told: list[str]
    """The log's lines about the change itself."""
    follows: list[str]
    """Its other lines."""
    seen: str
    """A digest of it, which the confirmation sends back."""

    @property
    def differences(self) -> list[Difference]:
        return differences.between(self.before, self.after)


def preview(viewer: Viewer, proposal: Proposal) -> Preview:
    """The real action, rolled back. It raises the action's own refusal."""
    with previewing(viewer.member) as action:
        before = people.standing_of(action)
        proposal(action)
        after = people.standing_of(action)
        touched = people.touched_between(action, before, after)
    lines = [line for line, _ in action.lines if line.to_gm]
    return Preview(
        before=before.house,
        after=after.house,
        touched=touched,
        told=[line.text for line in lines if line.kind == "rules"],
        follows=[line.text for line in lines if line.kind not in ("rules", "insight")],
        seen=_digest(before.house, action),
    )


def confirm(action: Action, proposal: Proposal, seen: str) -> None:
    """Refused unless it starts from the same rules, and does the same, as the preview that was `seen`, if one was."""
    before = action.house
    proposal(action)
    if seen and seen != _digest(before, action):
        raise RuleError(OVERTAKEN)


def _digest(before: House, action: Action) -> str:
    told = sorted(line.text for line, _ in action.lines)
    return hashlib.sha256(repr((before, told)).encode()).hexdigest()[:16]
