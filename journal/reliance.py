"""A page, or a thing's name and public side, is written for those who read them at the time."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, any_match, change_among, change_to_id
from campaigns.log.reliance import exposure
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


def _by_undoing(undone: list[Change], tables: Collection[str]) -> list[Write]:
    changes = [change for change in reversed(undone) if change.table_name in tables]
    return [Write(change.table_name, before=change.new, after=change.old) for change in changes]


def _made_by(later: QuerySet[Change], tables: Collection[str]) -> list[Write]:
    changes = later.filter(table_name__in=tables)
    return [Write(change.table_name, before=change.old, after=change.new) for change in changes]


@exposure
def words_reach_no_more_readers(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_undo = _by_undoing(undone, (PAGES, READERS))
    if not by_the_undo:
        return
    since = list(later.filter(table_name__in=(PAGES, READERS)))
    # The undo would share a page more widely, after words were written in it.
    for pk in _shared_more_widely(by_the_undo):
        if any_match(since, _wording(pk)):
            yield Breach(REFUSAL, _wording(pk))
    # The undo would bring old words back to a page that has been shared more widely since.
    for pk in _shared_more_widely(_made_by(later, (PAGES, READERS))):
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


@exposure
def what_was_hidden_stays_hidden(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    by_the_undo = _by_undoing(undone, veils.MODELS)
    glimpsed_again = _glimpses(_by_undoing(undone, [SHOWINGS]))
    if not (by_the_undo or glimpsed_again):
        return
    since = _made_by(later, veils.MODELS)
    # The undo would reveal a thing or bring back its handout, after something was written on it.
    for _, written in _exposed(since, _lifted(by_the_undo) | set(glimpsed_again)):
        yield Breach(REFUSAL, [written])
    # The undo would bring something back to a thing that has been revealed since.
    for veil, _ in _exposed(by_the_undo, _lifted(since)):
        yield Breach(REFUSAL, [change_to_id(veil.model._meta.db_table, veil.pk, *veil.columns)])
    # Or to one that has been shown since, though it stays hidden.
    glimpses = _glimpses(_made_by(later, [SHOWINGS]))
    for veil, _ in _exposed(by_the_undo, set(glimpses)):
        yield Breach(REFUSAL, [glimpses[veil]])


def _glimpses(writes: list[Write]) -> dict[Veil, Cause]:
    """The hidden things that have a handout after these writes to showings, which they had not before."""
    first: dict[int, Any] = {}
    last = {}
    for _, before, after in writes:
        pk = (before or after)["id"]
        first.setdefault(pk, before)
        last[pk] = after
    glimpses = {}
    for pk, showing in last.items():
        veil = _veil_of_shown(showing)
        if veil and showing["basis"] == Showing.Basis.GLIMPSE and not _veil_of_shown(first[pk]):
            glimpses[veil] = change_to_id(SHOWINGS, pk)
    return glimpses


def _veil_of_shown(showing: veils.Row | None) -> Veil | None:
    for kind, model in SHOWABLE.items():
        if showing and showing[f"{kind}_id"]:
            return Veil(model, showing[f"{kind}_id"])
    return None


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
