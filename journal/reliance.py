"""The words of a page, or on a thing's public side, are written for those who read them at the time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Model, QuerySet

from campaigns.log.invariants import Breach, Cause, any_match, change_among, change_to_id, wrote
from campaigns.log.reliance import reliance
from campaigns.models import Change
from campaigns.text.prose import prose_fields
from journal.models import Page
from journal.queries.prose import HOLDERS
from journal.queries.publicity import is_marked_public, places_around, publicity_columns

PAGES = Page._meta.db_table
READERS = Page.readers.through._meta.db_table
HOLDER_BY_TABLE = {model._meta.db_table: model for model in HOLDERS.values()}
REFUSAL = "words written for a few would be read by more people"


class Write(NamedTuple):
    table: str
    before: Any
    after: Any


@reliance
def words_reach_no_more_readers(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    if not any(change.table_name in (PAGES, READERS) for change in undone):
        return
    since = list(later.filter(table_name__in=(PAGES, READERS)))
    # The undo would share a page more widely, after words were written in it.
    by_the_undo = [Write(change.table_name, before=change.new, after=change.old) for change in reversed(undone)]
    for pk in _shared_more_widely(by_the_undo):
        if any_match(since, _wording(pk)):
            yield Breach(REFUSAL, _wording(pk))
    # The undo would bring old words back to a page that has been shared more widely since.
    by_later_actions = [Write(change.table_name, before=change.old, after=change.new) for change in since]
    for pk in _shared_more_widely(by_later_actions):
        if any_match(undone, _wording(pk)):
            yield Breach(REFUSAL, sharing(pk))


def sharing(pk: int) -> list[Cause]:
    """A change to who reads a page."""
    return [change_to_id(PAGES, pk, "audience"), change_among(Page.readers.through, page_id=pk)]


def _wording(pk: int) -> list[Cause]:
    return [change_to_id(PAGES, pk, "title", "text")]


def _shared_more_widely(writes: list[Write]) -> set[int]:
    """The pages that gain a reader by these writes."""
    first_audience: dict[int, str] = {}
    last_audience: dict[int, str] = {}
    gained = set()
    for table, before, after in writes:
        if table == PAGES and before and after:
            first_audience.setdefault(after["id"], before["audience"])
            last_audience[after["id"]] = after["audience"]
        elif table == READERS and not before:
            gained.add(after["page_id"])
    gained |= {pk for pk, audience in last_audience.items() if audience == Page.Audience.ALL}
    return {pk for pk in gained if first_audience.get(pk) != Page.Audience.ALL}


@reliance
def words_on_hidden_things_stay_hidden(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_undo = [Write(change.table_name, before=change.new, after=change.old) for change in reversed(undone)]
    revealed_by_the_undo = _revealed(by_the_undo)
    reworded_by_the_undo = [change for change in undone if _reworded_columns(change, change.old)]
    if not revealed_by_the_undo and not reworded_by_the_undo:
        return
    since = list(later.filter(table_name__in=HOLDER_BY_TABLE))
    # The undo would reveal a thing, after words were written on it.
    if revealed_by_the_undo:
        for change in since:
            columns = _reworded_columns(change, change.new)
            if columns and revealed_by_the_undo & _with_places_around(change):
                yield Breach(REFUSAL, [change_to_id(change.table_name, change.row_id, *columns)])
    # The undo would bring old words back to a thing that has been revealed since.
    revealed_since = _revealed([Write(change.table_name, before=change.old, after=change.new) for change in since])
    if revealed_since:
        for change in reworded_by_the_undo:
            for model, pk in revealed_since & _with_places_around(change):
                yield Breach(REFUSAL, [change_to_id(model._meta.db_table, pk, *publicity_columns(model))])


def _reworded_columns(change: Change, standing: Any) -> list[str]:
    """Of a row's texts that players may read. `standing` is the row as it is left; an empty text tells nothing."""
    if change.table_name not in HOLDER_BY_TABLE or not (change.old and change.new):
        return []
    fields = prose_fields(HOLDER_BY_TABLE[change.table_name])
    return [name for name, field in fields.items() if not field.gm_only and standing[name] and wrote(change, name)]


def _with_places_around(change: Change) -> set[tuple[type[Model], int]]:
    model = HOLDER_BY_TABLE[change.table_name]
    return {(model, change.row_id), *places_around(model, change.new)}


def _revealed(writes: list[Write]) -> set[tuple[type[Model], int]]:
    """The rows that were marked hidden before these writes, and are not after them."""
    was_public: dict[tuple[type[Model], int], bool] = {}
    is_public = {}
    for table, before, after in writes:
        if table in HOLDER_BY_TABLE and before and after:
            model = HOLDER_BY_TABLE[table]
            was_public.setdefault((model, after["id"]), is_marked_public(model, before))
            is_public[model, after["id"]] = is_marked_public(model, after)
    return {row for row in is_public if is_public[row] and not was_public[row]}
