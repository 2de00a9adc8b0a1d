"""The journal's pages that a seat reads and the whole table does not."""

from collections.abc import Sequence

from campaigns.models import Member
from campaigns.text.alphabet import name_order
from journal.models import Page


def titles_by_seat(players: Sequence[Member]) -> dict[int, list[str]]:
    pages = Page.objects.exclude(audience=Page.Audience.ALL).order_by()
    written = pages.filter(author__in=players).values_list("author", "pk", "title")
    shared = pages.filter(readers__in=players).values_list("readers", "pk", "title")
    titles: dict[int, list[str]] = {}
    for seat_id, _, title in sorted(written.union(shared), key=_by_title):
        titles.setdefault(seat_id, []).append(title)
    return titles


def _by_title(row: tuple[int, int, str]) -> tuple[str, int]:
    _, page_id, title = row
    return name_order(title), page_id
