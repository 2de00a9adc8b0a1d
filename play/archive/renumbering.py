"""Gives rows other ids, and follows them wherever one row names another."""

from campaigns.models import Subject
from characters.models import Character, CreatureKind, Faction
from cities.models import Block, City, Neighborhood
from combat.models import Fighter
from herblore.models import Herb
from play.archive.format import Model, Row, links, models
from play.journal import markup
from play.models import Page

NAMING_IN_TEXT = (Page, Fighter)
LINKED = {
    "page": Page,
    "character": Character,
    "city": City,
    "neighborhood": Neighborhood,
    "block": Block,
    "faction": Faction,
    "herb": Herb,
    "creature": CreatureKind,
}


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
            moved = markup.STORED.sub(lambda link: f"[[{self._key(link[1])}{link[2]}{link[3]}]]", row["text"])
            return {"text": moved, "public_text": markup.public(moved)}
        victim, dash, spot = row["aimed_ahead"].partition("-")
        new = self.ids[Fighter].get(int(victim or 0))
        return {"aimed_ahead": f"{new}{dash}{spot}" if new else ""}

    def _key(self, key: str) -> str:
        """A link to something deleted must not come to mean the row that takes its id."""
        kind, _, old = key.partition(":")
        if len(old) < 20 and (new := self.ids.get(LINKED.get(kind), {}).get(int(old))):
            return f"{kind}:{new}"
        return self._gone.setdefault(key, f"gone:{len(self._gone) + 1}")
