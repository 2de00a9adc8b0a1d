"""What a line of the log tells, as values. A recap is written from these, so it never has to read a sentence.

A fact has its line's audience, and holds only names that those hearers know. Where the GM and the players are told
of one thing in two lines, only the players' line has the fact.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from django.db import models


@dataclass(frozen=True)
class Named:
    """A row, under the name that it was told by. The log outlives rows, so this is no foreign key."""

    name: str
    model: str = ""
    row_id: int | None = None

    @classmethod
    def of(cls, row: models.Model, name: str = "") -> "Named":
        """Someone who is hidden goes by their alias."""
        return cls(name or getattr(row, "public_name", None) or str(row), stored_name(row), row.pk)


def stored_name(model: type[models.Model] | models.Model) -> str:
    """How the log and the campaign file name a model: by its table, which stays the same wherever the model moves."""
    return model._meta.db_table.replace("_", ".", 1)


class Happened(StrEnum):
    DAYS_PASSED = "days passed"
    """`amount` of them."""
    OCCASION = "occasion"
    """`what` came round on the calendar."""
    WENT = "went"
    """To `what`, which is `amount` days away."""
    MET = "met"
    """`who`."""
    FOUGHT = "fought"
    """In `what`, `who` against `others`. `words` is an `Ending`."""
    HURT = "hurt"
    """`who` took `amount` injuries. `words` is the state that this left them in."""
    GOT = "got"
    """`who`, or else the party, got `amount` of the thing named in `words`."""
    LOOTED = "looted"
    """`who`, or else the party, gained `amount` bronze."""
    BOUGHT = "bought"
    """`who`, or else the party, paid `amount` bronze for the thing named in `words`, if that is told."""
    SOLD = "sold"
    """`who`, or else the party, was paid `amount` bronze."""
    BET = "bet"
    """`who` won `amount` bronze, or lost it if that is negative."""
    LEARNED_OF = "learned of"
    """`what`."""
    HEARD = "heard"
    """The `words` of `what`, such as a hook, or of a table's result."""
    THREAD = "thread"
    """The track of `what` went from `before` to `amount` or, if there are `words`, it came into that state."""


class Ending(StrEnum):
    """Of a fight, as it went for `who`."""

    NOT_YET = "not yet"
    WON = "won"
    LOST = "lost"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Fact:
    happened: Happened
    what: Named | None = None
    who: list[Named] = field(default_factory=list)
    others: list[Named] = field(default_factory=list)
    amount: int = 0
    before: int = 0
    words: str = ""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Fact":
        what = None
        if stored["what"]:
            what = Named(**stored["what"])
        return cls(
            happened=Happened(stored["happened"]),
            what=what,
            who=[Named(**named) for named in stored["who"]],
            others=[Named(**named) for named in stored["others"]],
            amount=stored["amount"],
            before=stored["before"],
            words=stored["words"],
        )
