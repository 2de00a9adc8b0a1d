"""The lists and tables of a text as the GM rolls them: their dice, their odds, and what came up."""

import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from django.http import Http404

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.text.prose import prose_fields, public_part
from campaigns.viewer import Viewer
from journal.models import Evening, Page, TableRoll
from journal.queries import prose
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText
from journal.text import amounts, table_odds
from journal.text.table_odds import Cell, Reading, Result
from journal.text.tables import KeyedTable, Source
from rulebook.errors import RuleError

_BLOCK_MARK = re.compile(r"^([0-9]+(?=[.)])|)([-+#>.)]|\*(?!\S))")
CHANGED = "That list or table has been changed since this was shown. Look it over, and roll again."


@dataclass(frozen=True)
class Outcome:
    """A roll, as it is shown beside its table."""

    roll: TableRoll
    cells: list[tuple[ReadableText, ReadableText]]
    """Each with its label, which may be blank."""
    first_for_players: str
    whole_for_players: str
    is_told_as_shown: bool


@dataclass(frozen=True)
class Roller:
    dice: str
    """Empty if the table is at fault, which rolling it explains."""
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Odds:
    totals: str
    words: str
    chance: Fraction


def holder_of(viewer: Viewer, source: Source) -> Any:
    """The row that keeps the text, or None if it is gone. Only the GM may ask."""
    if source.kind == "page" and source.column == "text":
        return Page.objects.filter(campaign=viewer.campaign, pk=source.pk).only("title", "text").first()
    model = prose.HOLDERS.get(source.kind)
    if not model or source.column not in prose_fields(model):
        raise Http404
    return model._default_manager.filter(campaign=viewer.campaign, pk=source.pk).first()


def tables_in(viewer: Viewer, source: Source, holder: Any) -> list[KeyedTable]:
    return ReadableText(getattr(holder, source.column), prose.reader_for(viewer), source=source).tables()


def find(viewer: Viewer, source: Source, key: str) -> tuple[Any, KeyedTable]:
    """With its holder."""
    holder = holder_of(viewer, source)
    if not holder:
        raise Http404
    for table in tables_in(viewer, source, holder):
        if table.key == key:
            return holder, table
    raise RuleError(CHANGED)


def name_of(viewer: Viewer, holder: Any, table: KeyedTable) -> str:
    """For the GM alone."""
    heading = words_for_the_gm(viewer, (Cell("", table.written.heading),))
    place = str(holder)
    if isinstance(holder, Evening):
        place = "the evening's plan"
    if heading and heading.casefold() != place.casefold():
        return f"{heading} ({place})"
    return place


def with_amounts(result: Result, roll: TableRoll, with_dice: bool) -> Result:
    rolled = map(int, roll.amounts.split())
    return tuple(Cell(label, amounts.filled_in(text, rolled, with_dice)) for label, text in result)


def words_for_the_gm(viewer: Viewer, result: Result) -> str:
    return _words(prose.reader_for(viewer), result)


def words_for_players(viewer: Viewer, result: Result, is_whole: bool) -> str:
    """Without secret comments or hidden names. Later columns often hold the truth of the first, so they go if asked."""
    public = [Cell(public_part(label), public_part(text)) for label, text in result]
    if not is_whole:
        public = [Cell("", public[0].text)]
    return _words(Reader(prose.any_player(viewer)), tuple(public))


def _words(reader: Reader, result: Result) -> str:
    parts = []
    for label, text in result:
        label = _as_a_line(label, reader).words()
        words = _as_a_line(text, reader).words()
        if label and words:
            parts.append(f"{label}: {words}")
        elif words:
            parts.append(words)
    return " · ".join(parts)


def _as_a_line(text: str, reader: Reader) -> ReadableText:
    """A cell such as "1914." or "-" is no list, so the mark that would make it one is escaped."""
    text = _BLOCK_MARK.sub(r"\1\\\2", text)
    return ReadableText(text, reader, is_gm_only=True)


@cached(rows(TableRoll))
def _rolls_of_today(viewer: Viewer) -> dict[str, TableRoll]:
    """The latest on each table."""
    return {roll.table_key: roll for roll in TableRoll.objects.filter(campaign=viewer.campaign, day=viewer.today)}


def roller(viewer: Viewer, table: KeyedTable) -> Roller:
    try:
        reading = table_odds.read(table.written)
    except RuleError:
        return Roller(dice="")
    dice = str(reading.table.dice)
    roll = _rolls_of_today(viewer).get(table.key)
    if not roll or roll.row >= len(reading.results):
        return Roller(dice)
    result = reading.results[roll.row]
    reader = prose.reader_for(viewer)
    shown = with_amounts(result, roll, with_dice=True)
    told = with_amounts(result, roll, with_dice=False)
    first = words_for_players(viewer, told, is_whole=False)
    outcome = Outcome(
        roll,
        cells=[(_as_a_line(label, reader), _as_a_line(text, reader)) for label, text in shown if text],
        first_for_players=first,
        whole_for_players=words_for_players(viewer, told, is_whole=len(told) > 1),
        is_told_as_shown=first == words_for_the_gm(viewer, told),
    )
    return Roller(dice, outcome)


def odds(viewer: Viewer, reading: Reading) -> list[Odds]:
    table = reading.table
    return [
        Odds(_in_runs(table.totals_of(row)), words_for_the_gm(viewer, result), chance)
        for row, result, chance in zip(table.rows, reading.results, table.chances(), strict=True)
    ]


def _in_runs(totals: list[int]) -> str:
    """Like "1–3, 6"."""
    runs = []
    for _, places in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]):
        run = [total for _, total in places]
        if len(run) == 1:
            runs.append(str(run[0]))
        else:
            runs.append(f"{run[0]}–{run[-1]}")
    return ", ".join(runs)
