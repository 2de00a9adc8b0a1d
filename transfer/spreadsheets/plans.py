"""What an import would write."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from transfer.spreadsheets.columns import Kind
from transfer.spreadsheets.tables import Table


@dataclass
class Plan:
    kind: Kind
    table: Table
    keep_text: bool
    """Whether an empty cell leaves a stored text as it is. It always leaves any other value."""
    version: int
    """Of the campaign that it was worked out from."""
    changes: list[str] = field(default_factory=list)
    """A sentence for each thing added or changed."""
    notes: list[str] = field(default_factory=list)
    rows: list[Any] = field(default_factory=list)
    """To be added or saved."""
    dropped: list[Any] = field(default_factory=list)
    """Parts of rows, such as hooks, that a cell no longer lists."""

    @property
    def digest(self) -> str:
        """The same for two plans that make the same changes."""
        return hashlib.sha256(json.dumps(self.changes).encode()).hexdigest()
