"""Which lines of the log a recap retells."""

from datetime import timedelta
from itertools import pairwise

from campaigns.models import Line
from campaigns.models.log import LineQuerySet

BETWEEN_EVENINGS = timedelta(hours=6)
NOT_WORTH_RETELLING = ("undo", "table", "rules", "blow", "exchange", "cards")


def worth_retelling(lines: LineQuerySet, count: int) -> list[Line]:
    """The last of them that all players were told and that still stand, oldest first."""
    told = lines.filter(to_players=True, event__undone=False).exclude(kind__in=NOT_WORTH_RETELLING)
    return list(told.select_related("event").order_by("-pk")[:count])[::-1]


def last_evening(lines: list[Line]) -> list[Line]:
    """Those since the last long break."""
    start = 0
    for place, (earlier, later) in enumerate(pairwise(lines), 1):
        if later.event.at - earlier.event.at > BETWEEN_EVENINGS:
            start = place
    return lines[start:]
