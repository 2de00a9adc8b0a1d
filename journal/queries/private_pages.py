"""The journal's pages that a seat reads and the whole table does not."""

from collections.abc import Sequence

from campaigns.models import Member
from campaigns.text.alphabet import name_order
from journal.models import Page


def titles_by_seat(players: Sequence[Member]) -> dict[int, list[str]]:
    pages = Page.objects.exclude(audience=Page.Audience.ALL).order_by()
    written = pages.filter(author__in=players).values_list("author", "pk", "title")
    shown = pages.filter(readers__in=players).values_list("readers", "pk", "title")
    titles: dict[int, list[str]] = {}
    for seat, _, title in sorted(written.union(shown), key=lambda row: (name_order(row[2]), row[1])):
        titles.setdefault(seat, []).append(title)
    return titles
