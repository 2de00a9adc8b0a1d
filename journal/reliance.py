"""A page's words are written for those who read it at the time."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, any_match, change_among, change_to_id
from campaigns.log.reliance import reliance
from campaigns.models import Change
from journal.models import Page

PAGES, READERS = Page._meta.db_table, Page.readers.through._meta.db_table
WORDS = "words written for a few would be read by more people"


@reliance
def words_reach_no_more_readers(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    if not any(change.table_name in (PAGES, READERS) for change in undone):
        return
    since = list(later.filter(table_name__in=(PAGES, READERS)))
    undoing = [(change.table_name, change.new, change.old) for change in reversed(undone)]
    for pk in _shared_more_widely(undoing):
        if any_match(since, _wording(pk)):
            yield Breach(WORDS, _wording(pk))
    for pk in _shared_more_widely([(change.table_name, change.old, change.new) for change in since]):
        if any_match(undone, _wording(pk)):
            yield Breach(WORDS, sharing(pk))


def sharing(pk: int) -> list[Cause]:
    """A change to who reads a page."""
    return [change_to_id(PAGES, pk, "audience"), change_among(Page.readers.through, page_id=pk)]


def _wording(pk: int) -> list[Cause]:
    return [change_to_id(PAGES, pk, "title", "text")]


def _shared_more_widely(writes: list[tuple[str, Any, Any]]) -> set[int]:
    """The pages that gain a reader by these writes, each a table with a row before and after."""
    first: dict[int, str] = {}
    last: dict[int, str] = {}
    gained = set()
    for table, before, after in writes:
        if table == PAGES and before and after:
            first.setdefault(after["id"], before["audience"])
            last[after["id"]] = after["audience"]
        elif table == READERS and not before:
            gained.add(after["page_id"])
    gained |= {pk for pk, audience in last.items() if audience == Page.Audience.ALL}
    return {pk for pk in gained if first.get(pk) != Page.Audience.ALL}
