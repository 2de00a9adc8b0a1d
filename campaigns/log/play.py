"""Whether the group is playing, as against the GM preparing or a player planning.

The campaign's row keeps the numbers of the last few actions of play, so that a page can tell without a query.
"""

from collections.abc import Iterable

KINDS = ("roll", "travel", "fight", "blow", "jotting")
UNDER_WAY = 8
"""After this many actions of play, an evening is well begun."""


def is_play(kind: str, to_players: bool) -> bool:
    """Of a line. A secret one never counts, or players could tell from their page that it was written."""
    return to_players and kind in KINDS


def latest(numbers: Iterable[int]) -> list[int]:
    return sorted(numbers)[-UNDER_WAY:]


def is_under_way(latest_play: list[int], since: int) -> bool:
    return sum(number > since for number in latest_play) >= UNDER_WAY
