"""A page, or a thing's name and public side, is written for those who read them at the time."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, any_match, change_among, change_to_id
from campaigns.log.reliance import reliance
from campaigns.models import Change
from journal.models import Page, Showing
from journal.models.showings import SHOWABLE
from journal.queries import veils
from journal.queries.veils import Veil

PAGES = Page._meta.db_table
READERS = Page.readers.through._meta.db_table
SHOWINGS = Showing._meta.db_table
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
def what_was_hidden_stays_hidden(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_undo = [
        Write(change.table_name, before=change.new, after=change.old)
        for change in reversed(undone)
        if change.table_name in veils.MODELS
    ]
    if not by_the_undo:
        return
    since = [Write(change.table_name, change.old, change.new) for change in later.filter(table_name__in=veils.MODELS)]
    # The undo would reveal a thing, after something was written on it.
    for _, written in _exposed(since, _lifted(by_the_undo)):
        yield Breach(REFUSAL, [written])
    # The undo would bring something back to a thing that has been revealed since.
    for veil, _ in _exposed(by_the_undo, _lifted(since)):
        yield Breach(REFUSAL, [change_to_id(veil.model._meta.db_table, veil.pk, *veil.columns)])
    # Or to one that has been shown since, though it stays hidden.
    glimpses = _glimpses(later)
    for veil, _ in _exposed(by_the_undo, set(glimpses)):
        yield Breach(REFUSAL, [glimpses[veil]])


def _glimpses(changes: QuerySet[Change]) -> dict[Veil, Cause]:
    glimpses = {}
    for change in changes.filter(table_name=SHOWINGS):
        if change.new and change.new["basis"] == Showing.Basis.GLIMPSE:
            for kind, model in SHOWABLE.items():
                if pk := change.new[f"{kind}_id"]:
                    glimpses[Veil(model, pk)] = change_to_id(SHOWINGS, change.row_id)
    return glimpses


def _exposed(writes: list[Write], lifted: set[Veil]) -> Iterator[tuple[Veil, Cause]]:
    """Each write that was made behind one of those veils."""
    if not lifted:
        return
    for table, before, after in writes:
        for column, behind in veils.newly_told(veils.MODELS[table], before, after):
            for veil in behind & lifted:
                yield veil, change_to_id(table, after["id"], column)


def _lifted(writes: list[Write]) -> set[Veil]:
    """The veils that hid something before these writes, and do not after them."""
    was_lifted: dict[Veil, bool] = {}
    is_lifted = {}
    for table, before, after in writes:
        if before and after:
            for veil in veils.own_veils(veils.MODELS[table], after["id"]):
                was_lifted.setdefault(veil, veil.is_lifted(before))
                is_lifted[veil] = veil.is_lifted(after)
    return {veil for veil in is_lifted if is_lifted[veil] and not was_lifted[veil]}
