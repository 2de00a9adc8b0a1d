"""Gives rows other ids, and follows them wherever one row names another."""

from campaigns.models import Line, Picture, Subject
from combat.models import Fighter
from journal.queries.name_index import LINKED
from journal.queries.prose import linking_columns
from journal.text import embeds
from journal.text import links as page_links
from transfer.campaign_file.format import Model, Row, links, models

MOST_DIGITS_IN_AN_ID = 19
MODELS_BY_KIND = LINKED | {embeds.KIND: Picture}


def has_links(model: Model, row: Row) -> bool:
    """In its long texts, other than a page's."""
    return any("[[" in row[column] for column in linking_columns(model))


class Renumbering:
    def __init__(self) -> None:
        self.ids: dict[Model, dict[int, int]] = {model: {} for model in models().values()}
        """For each table, the new id of each old one. The caller fills it in, table by table."""
        self._gone: dict[str, str] = {}

    def rows(self, model: Model, rows: list[Row]) -> list[Row]:
        """Copies of the rows, with the new ids of the rows that they point at."""
        moved = []
        for row in rows:
            new_links = {name: self.ids[link.related_model].get(row[name]) for name, link in links(model).items()}
            moved.append(row | new_links)
        if model is Subject:
            return self._subjects(moved)
        if model is Line:
            return [self._with_facts(self._with_portraits(line)) for line in moved]
        return moved

    def page_text(self, text: str) -> str:
        """With the new ids in its links. Every table must have its new ids first."""
        return page_links.with_keys(text, self._link_key)

    def texts(self, model: Model, row: Row) -> Row:
        """Those of a row's long texts that have links, with the new ids. Every table must have its new ids first."""
        return {column: self.page_text(row[column]) for column in linking_columns(model) if "[[" in row[column]}

    def aim(self, aimed_ahead: str) -> str:
        """A fighter's `aimed_ahead`, which begins with its victim's id. Fighters must have their new ids first."""
        victim, dash, spot = aimed_ahead.partition("-")
        if new_id := self.ids[Fighter].get(int(victim or 0)):
            return f"{new_id}{dash}{spot}"
        return ""

    def _subjects(self, subjects: list[Row]) -> list[Row]:
        """A log line's subject names its row by table and id. Those whose row was deleted are dropped."""
        kept = []
        for subject in subjects:
            new_ids = self.ids.get(models().get(subject["model"]), {})
            if new_id := new_ids.get(subject["row_id"]):
                kept.append(subject | {"row_id": new_id})
        return kept

    def _with_portraits(self, line: Row) -> Row:
        """A line keeps the crest of whoever rolled, which may name a picture."""
        for column in ("shown_roll", "shown_insight"):
            crest = line[column] and line[column]["crest"]
            if crest and crest.get("picture_id"):
                moved = crest | {"picture_id": self.ids[Picture].get(crest["picture_id"])}
                line[column] = line[column] | {"crest": moved}
        return line

    def _with_facts(self, line: Row) -> Row:
        if not line["facts"]:
            return line
        return line | {"facts": [self._fact(fact) for fact in line["facts"]]}

    def _fact(self, fact: Row) -> Row:
        moved = {side: [self._named(named) for named in fact[side]] for side in ("who", "others")}
        return fact | moved | {"what": fact["what"] and self._named(fact["what"])}

    def _named(self, named: Row) -> Row:
        """A row that was deleted keeps only its name."""
        new_ids = self.ids.get(models().get(named["model"]), {})
        return named | {"row_id": new_ids.get(named["row_id"])}

    def _link_key(self, key: str) -> str:
        """A link to something deleted must not come to mean the row that takes its id."""
        kind, _, old_id = key.partition(":")
        new_ids = self.ids.get(MODELS_BY_KIND.get(kind), {})
        if len(old_id) <= MOST_DIGITS_IN_AN_ID and int(old_id) in new_ids:
            return f"{kind}:{new_ids[int(old_id)]}"
        if kind == embeds.KIND:
            return embeds.MISSING
        return self._gone.setdefault(key, f"gone:{len(self._gone) + 1}")
