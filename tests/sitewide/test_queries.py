"""Query counts are pinned, and do not grow with the party, the foes or the log."""

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Fight

# With nothing cached, and then unchanged since it was last drawn. A new feature may add to these, but equally for
# both sizes of party.
PINNED = {"dashboard": (40, 4), "sheet": (33, 3), "sheet in a fight": (45, 3), "fight": (22, 5)}


def count(someone, route, *args):
    url = someone.cast.url(route, *args)
    with CaptureQueriesContext(connection) as queries:
        assert someone.client.get(url).status_code == 200
    return len(queries)


def cold_and_warm(someone, route, *args):
    cache.clear()
    return count(someone, route, *args), count(someone, route, *args)


@pytest.mark.parametrize("size", [1, 8])
def test_query_counts(cast, size):
    party = [cast.add(f"Ally {n}", {"Athlete": 1}, "Spear", "Mail", player=cast.player.member) for n in range(size)]
    for character in party:
        cast.gm.do("hurt", character, damage=3)
        cast.player.do("roll", character, cast.skill("Sailor"), real_dice=6)
    cast.gm.do("test", who=party, skill=cast.skill("Sailor"), rank="Novice", how="call")
    counts = {"sheet": cold_and_warm(cast.player, "dashboard")}
    cast.gm.do("create_fight", party=party, goon="Pirate", count=size, rank="Novice", kind_count=1, style="clash")
    counts["sheet in a fight"] = cold_and_warm(cast.player, "dashboard")
    counts["dashboard"] = cold_and_warm(cast.gm, "dashboard")
    counts["fight"] = cold_and_warm(cast.gm, "fight", cast.all(Fight).get())
    assert counts == PINNED
