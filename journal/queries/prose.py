"""The long texts of things: where they are kept, and what a viewer reads or edits of one."""

from dataclasses import replace
from functools import cache, reduce
from operator import or_
from typing import Any

from django.db.models import Model, Q

from campaigns.live.tokens import rows
from campaigns.models import Member
from campaigns.text.prose import GmOnlyText, prose_fields, public_part
from campaigns.viewer import Viewer
from characters.models import Character, Condition, Skill, Style, Trade
from cities.models import BlockKind, Hook
from combat.models import GroundKind
from journal.models import Evening, Ruling, TableRoll
from journal.queries.editing import Editor
from journal.queries.name_index import LINKED
from journal.queries.reader import Reader
from journal.queries.rendering import ReadableText
from journal.queries.sources import SOURCES
from journal.text.tables import Source

HOLDERS: dict[str, Any] = {
    **{kind: model for kind, model in LINKED.items() if prose_fields(model)},
    "hook": Hook,
    "evening": Evening,
    "ruling": Ruling,
    "skill": Skill,
    "trade": Trade,
    "style": Style,
    "condition": Condition,
    "block_kind": BlockKind,
    "ground": GroundKind,
}
"""The kinds of row that have a `ProseField`."""

READS = reduce(or_, (SOURCES[kind].reads for kind in LINKED), rows(TableRoll))
"""What a cached function reads by showing or editing a text: the names of whatever a link can lead to, and rolls."""


def reader_for(viewer: Viewer) -> Reader:
    """One serves all the texts of a request. An action's is new each time, since it may have changed a name."""
    if not viewer.may_cache:
        return Reader(viewer)
    if "reader" not in viewer.loaded:
        viewer.loaded["reader"] = Reader(viewer)
    reader: Reader = viewer.loaded["reader"]
    return reader


def part_for(viewer: Viewer, stored: str) -> str:
    if viewer.is_gm:
        return stored
    return public_part(stored)


def readable(viewer: Viewer, stored: str) -> ReadableText:
    return ReadableText(part_for(viewer, stored), reader_for(viewer), is_gm_only=isinstance(stored, GmOnlyText))


def rollable(viewer: Viewer, kind: str, row: Model, column: str) -> ReadableText:
    """For the GM, with a die beside each list and table."""
    return replace(readable(viewer, getattr(row, column)), source=Source(kind, row.pk, column))


def as_typed(viewer: Viewer, stored: str) -> str:
    """As it stands in an editor or a spreadsheet: `[[Name]]`, with today's names."""
    return Editor(reader_for(viewer), stored).text


def as_stored(viewer: Viewer, typed: str, stored: str = "") -> str:
    """With its links tied. `stored` is the text that it replaces, which comes back as it is if nothing was changed."""
    editor = Editor(reader_for(viewer), stored)
    typed = typed.replace("\r\n", "\n").strip()
    if typed == editor.text:
        return stored
    text, _ = editor.save(typed, editor.text)
    return text


@cache
def linking_columns(model: type[Model]) -> list[str]:
    """Its columns that may hold links, other than a page's."""
    if model is Character:
        return [*prose_fields(model), "notes"]
    return list(prose_fields(model))


def has_untied_link(column: str) -> Q:
    """Only its name tells what such a link means. The quick test comes first, since SQLite runs the other in Python."""
    return Q(**{f"{column}__contains": "[["}) & Q(**{f"{column}__regex": r"\[\[(typed:0=|(?![a-z]+:[0-9]+[=!]))"})


def readable_columns(viewer: Viewer, kind: str) -> list[str]:
    return [column for column, field in prose_fields(HOLDERS[kind]).items() if viewer.is_gm or not field.gm_only]


def is_gm_only(kind: str, column: str) -> bool:
    return prose_fields(HOLDERS[kind])[column].gm_only


def any_player(viewer: Viewer) -> Viewer:
    """A player with no characters and no pages, who so knows only what every player does."""
    return viewer.in_the_seat_of(Member(pk=0, campaign=viewer.campaign))
