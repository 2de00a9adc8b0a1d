"""Gives rows other ids, and follows them wherever one row names another."""

from campaigns.models import Subject
from combat.models import Fighter
from journal.models import Page
from journal.queries.name_index import LINKED
from journal.text import links as page_links
from journal.text.columns import columns_of
from transfer.campaign_file.format import Model, Row, links, models

NAMING_IN_TEXT = (Page, Fighter)


class Renumbering:
    def __init__(self) -> None:
        self.ids: dict[Model, dict[int, int]] = {model: {} for model in models().values()}
        self._gone: dict[str, str] = {}

    def rows(self, model: Model, rows: list[Row]) -> list[Row]:
        """With the new ids of the rows that they point at. What the log said of a deleted row is about nothing now."""
        moved: list[Row] = [
            row | {name: self.ids[link.related_model].get(row[name]) for name, link in links(model).items()}
            for row in rows
        ]
        if model is not Subject:
            return moved
        moved = [row | {"row_id": self.ids.get(models().get(row["model"]), {}).get(row["row_id"])} for row in moved]
        return [row for row in moved if row["row_id"]]

    def texts(self, model: Model, row: Row) -> Row:
        """The columns that name rows within a text. Every table must have its new ids first."""
        if model is Page:
            return columns_of(page_links.with_keys(row["text"], self._key))
        victim, dash, spot = row["aimed_ahead"].partition("-")
        new = self.ids[Fighter].get(int(victim or 0))
        return {"aimed_ahead": f"{new}{dash}{spot}" if new else ""}

    def _key(self, key: str) -> str:
        """A link to something deleted must not come to mean the row that takes its id."""
        kind, _, old = key.partition(":")
        if len(old) < 20 and (new := self.ids.get(LINKED.get(kind), {}).get(int(old))):
            return f"{kind}:{new}"
        return self._gone.setdefault(key, f"gone:{len(self._gone) + 1}")
