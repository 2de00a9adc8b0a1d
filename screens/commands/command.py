"""What a command is, and what it shows before it is carried out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from campaigns.viewer import Viewer
from characters.models import Character
from rulebook.health import Body
from screens.commands.grammar import FILLERS, Slot, Values
from screens.commands.vocabulary import Vocabulary


@dataclass(frozen=True)
class Step:
    """What choosing something does: it posts `fields` to a route, or with `panel_url` it opens a panel."""

    label: str
    route: str = ""
    args: tuple[int | str, ...] = ()
    fields: Sequence[tuple[str, object]] = ()
    panel_url: str = ""
    note: str = ""


@dataclass
class Preview:
    """One reading of what was typed."""

    title: str
    icon: str
    character: Character | None = None
    details: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    odds: Fraction | None = None
    bodies: tuple[Body, Body] | None = None
    """Before and after."""
    is_secret: bool = False
    step: Step | None = None
    """What Enter does. There is none while something is missing, or if the rules would refuse it."""
    question: str = ""
    choices: list[Step] = field(default_factory=list)
    refusal: str = ""
    key: str = ""
    """Tells it from the other readings of the same text."""

    def refused(self, refusal: str) -> "Preview":
        self.refusal = refusal
        return self


@dataclass(frozen=True)
class Command:
    name: str
    slots: Callable[[Vocabulary], list[Slot]]
    """The one called "verb" marks a text as meant for this command, even if the rest does not fit."""
    preview: Callable[[Viewer, Values], Preview]
    usage: str
    expects: str
    """Follows "… is not", for a word that fits no slot."""
    fillers: Sequence[str] = FILLERS
