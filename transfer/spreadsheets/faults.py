"""What is wrong with a file, gathered so that it can all be put right at once."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulebook.errors import RuleError

MOST_NAMED = 200


@dataclass(frozen=True)
class Fault:
    row: int
    column: str
    cause: str
    shown_as: str = ""
    """The file's own word for the column, or its letter where the fault is the cell's own, whatever it stands for."""

    def __str__(self) -> str:
        return f"Row {self.row}, column “{self.shown_as or self.column}”: {self.cause}"


class Faults(RuleError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.row)
        lines = [str(fault) for fault in self.faults[:MOST_NAMED]]
        if len(self.faults) > MOST_NAMED:
            lines.append(f"And {len(self.faults) - MOST_NAMED} more.")
        super().__init__("\n".join(lines))
