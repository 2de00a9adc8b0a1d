"""A table of ranks that shares no name, pool or DV with the printed one."""

import re

from campaigns.log.action import acting
from campaigns.models import HouseRules
from rulebook.dice import Pool
from rulebook.ladder import Ladder, Rung

CHANGED = Ladder.of_rows(
    [
        Rung("Green", ("Raw",), 0, Pool((8,)), 7),
        Rung("Keen", (), 1, Pool((8, 4)), 10),
        Rung("Old Hand", (), 4, Pool((8, 6)), 13),
        Rung("Veteran", (), 7, Pool((8, 8)), 16),
        Rung("Elder", (), 11, Pool((8, 8, 4)), 20),
        Rung("Legend", (), 18, Pool((8, 8, 8)), 25),
    ]
)
PRINTED_WORDS = re.compile(r"\b(Novice|Apprentice|Professional|Journeyman|Expert|Master|Sage)s?\b|\dd6\+\dd4")


def put_in_force(cast, ladder=CHANGED):
    """Without the workshop's checks."""
    with acting(cast.gm.member) as action:
        HouseRules.objects.filter(campaign=cast.campaign).update(ranks=ladder.as_json())
        action.tell("rules", "The ranks change.")
