"""Finds one's way among rows in memory: a campaign's, or a pack's."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.models import stored_name
from transfer.campaign_file.format import Model, Row, Tables, links
from transfer.campaign_file.renumbering import MODELS_BY_KIND
from transfer.packs.tables import PACKED, is_thing

KINDS = {model: kind for kind, model in MODELS_BY_KIND.items()}


class Ref(NamedTuple):
    """Names a row."""

    model: Model
    id: int

    def __str__(self) -> str:
        return f"{stored_name(self.model)}-{self.id}"

    @property
    def link_key(self) -> str:
        """As a tied link in a text names it."""
        return f"{KINDS[self.model]}:{self.id}"


class Rows:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._rows = {Ref(model, row["id"]): row for model in PACKED for row in tables[model]}
        self.by_link_key = {ref.link_key: ref for ref in self._rows if ref.model in KINDS}
        self._parts = defaultdict(list)
        for ref in self._rows:
            if whole := self.whole_of(ref):
                self._parts[whole].append(ref)

    def __getitem__(self, ref: Ref) -> Row:
        return self._rows[ref]

    def __contains__(self, ref: Ref) -> bool:
        return ref in self._rows

    def __len__(self) -> int:
        return len(self._rows)

    def refs(self, model: Model) -> list[Ref]:
        return [Ref(model, row["id"]) for row in self.tables[model]]

    def things(self) -> list[Ref]:
        return [ref for ref in self._rows if is_thing(ref.model)]

    def target(self, ref: Ref, column: str) -> Ref | None:
        """What one of its foreign keys points at."""
        if target_id := self[ref][column]:
            return Ref(links(ref.model)[column].related_model, target_id)
        return None

    def whole_of(self, ref: Ref) -> Ref | None:
        """The row that it is a part of."""
        for column in PACKED[ref.model].part_of:
            if whole := self.target(ref, column):
                return whole
        return None

    def parts_of(self, ref: Ref) -> list[Ref]:
        return self._parts.get(ref, [])

    def with_parts(self, ref: Ref) -> Iterator[Ref]:
        """Itself, its parts, and theirs."""
        yield ref
        for part in self.parts_of(ref):
            yield from self.with_parts(part)
