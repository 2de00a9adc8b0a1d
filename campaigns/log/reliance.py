"""What one action relied on, where the state of the game does not show it.

An injury's healing day was worked out from the date and a house rule. Any day would be a sound one, so no invariant can
tell that it is wrong after one of those is undone. These checks compare what is undone with what was written since.
Each app states its own in its `reliance` module.
"""

from collections.abc import Callable, Iterable, Iterator

from django.db.models import QuerySet

from campaigns.log.invariants import Breach, Cause, any_match
from campaigns.log.triggers import game_tables
from campaigns.models import Calendar, Change, DayField

Reliance = Callable[[list[Change], QuerySet[Change]], Iterable[Breach]]
RELIANCES: list[Reliance] = []
EXPOSURES: list[Reliance] = []


def reliance(check: Reliance) -> Reliance:
    """Register a function of the changes to be undone and of the later ones that stand, both oldest first."""
    RELIANCES.append(check)
    return check


def exposure(check: Reliance) -> Reliance:
    """Register a reliance whose breach would show players what was written in secret. A rewind warns of those."""
    EXPOSURES.append(check)
    return reliance(check)


def crossed(
    undone: list[Change], later: QuerySet[Change], basis: list[Cause], results: list[Cause], words: str
) -> Iterator[Breach]:
    """A breach if one side changed the basis, and the other wrote something that is worked out from it."""
    for ours, theirs in ((basis, results), (results, basis)):
        since = later.filter(table_name__in={cause.table for cause in theirs})
        if any_match(undone, ours) and any_match(since, theirs):
            yield Breach(words, theirs)


@reliance
def what_is_due_is_counted_from_today(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    today = [Cause(Calendar._meta.db_table, columns=("today",))]
    days = [
        Cause(table, columns=(field.name,))
        for table, model in game_tables().items()
        for field in model._meta.fields
        if isinstance(field, DayField)
    ]
    return crossed(undone, later, today, days, "something would fall due on the wrong day")


@reliance
def a_date_is_counted_by_the_months(undone: list[Change], later: QuerySet[Change]) -> Iterator[Breach]:
    months = [Cause(Calendar._meta.db_table, columns=("months",))]
    dates = [Cause(Calendar._meta.db_table, columns=("today",))]
    for table, model in game_tables().items():
        dates += [Cause(table, columns=(column,)) for column in getattr(model, "DATED_COLUMNS", ())]
    return crossed(undone, later, months, dates, "something would move to another date")
