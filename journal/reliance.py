"""A page's words are written for those who read it at the time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, any_match, change_among, change_to_id
from campaigns.log.reliance import reliance
from campaigns.models import Change
from journal.models import Page

PAGES = Page._meta.db_table
READERS = Page.readers.through._meta.db_table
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
