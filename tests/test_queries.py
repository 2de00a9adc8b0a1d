"""Query counts are pinned, and do not grow with the party, the foes or the log."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Fight

PINNED = {"dashboard": 26, "sheet": 17, "sheet in a fight": 25, "fight": 13}


def count(someone, route, *args):
    url = someone.table.url(route, *args)
    with CaptureQueriesContext(connection) as queries:
        assert someone.client.get(url).status_code == 200
    return len(queries)


@pytest.mark.parametrize("size", [1, 8])
def test_query_counts(table, size):
    party = [table.add(f"Ally {n}", {"Athlete": 1}, "Spear", "Mail", player=table.player.member) for n in range(size)]
    for character in party:
        table.gm.do("hurt", character, damage=3)
        table.player.do("roll", character, table.skill("Sailor"), real_dice=6)
    table.gm.do("test", who=party, skill=table.skill("Sailor"), rank="Novice", how="call")
    counts = {"sheet": count(table.player, "table")}
    table.gm.do("create_fight", party=party, goon="Pirate", count=size, rank="Novice", kind_count=1, style="clash")
    counts["sheet in a fight"] = count(table.player, "table")
    counts["dashboard"] = count(table.gm, "table")
    counts["fight"] = count(table.gm, "fight", table.all(Fight).get())
    assert counts == PINNED
