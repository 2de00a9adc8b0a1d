"""What stays with a seat when its link or its name changes, and so would reach a newcomer who is given it."""

from collections.abc import Callable, Sequence

from campaigns.models import Member

PRIVATE_PAGES: list[Callable[[Sequence[Member]], dict[int, list[str]]]] = []
"""Each gives, by seat, the titles of what it reads and the whole table does not. The apps above add theirs at start."""

TITLES_NAMED = 3


def handover_warnings(players: Sequence[Member]) -> dict[int, str]:
    """A warning for each of these seats that has private pages."""
    titles: dict[int, list[str]] = {}
    for private_pages in PRIVATE_PAGES:
        for seat, found in private_pages(players).items():
            titles.setdefault(seat, []).extend(found)
    return {seat: _warning(found) for seat, found in titles.items()}


def _warning(titles: list[str]) -> str:
    named = ", ".join(f"“{title}”" for title in titles[:TITLES_NAMED])
    if len(titles) > TITLES_NAMED:
        named += f" and {len(titles) - TITLES_NAMED} more"
    return (
        f"Whoever has this seat's link reads its private pages: {named}. "
        "For a newcomer, add a new player and give them the character."
    )
