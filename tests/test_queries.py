"""Query counts are pinned, and do not grow with the party, the foes or the log."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import building
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Character
from combat.models import Fight
from tests.cast import Table

PINNED = {"dashboard": 22, "sheet": 14, "sheet in a fight": 23, "fight": 13}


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


def test_a_prepared_query_serves_each_viewer_their_own_rows(table):
    @prepared
    def named(viewer, ids, name):
        rows = Character.objects.open_to(viewer).filter(pk__in=ids)
        return (rows.exclude(name=name) if name else rows).values_list("name", flat=True)

    gm, player, other = (Viewer(table.campaign, one.member) for one in (table.gm, table.player, table.other))
    both = [table.mercedes.pk, table.jane.pk]
    assert [named(one, both, None) for one in (gm, player, other)] == [["Jane", "Mercedes"], ["Mercedes"], ["Jane"]]
    assert [named(gm, both, name) for name in ("Jane", "' OR 1=1 --")] == [["Mercedes"], ["Jane", "Mercedes"]]
    assert named(gm, [], None) == named(Viewer(Table().campaign, table.gm.member), both, None) == []


def test_a_prepared_query_that_computes_with_its_arguments_is_caught(table):
    with pytest.raises(AssertionError):
        prepared(lambda pk: Character.objects.filter(pk=pk + 1))(1)


def test_the_benchmark_builds_a_campaign_with_ten_clashes(db, monkeypatch):
    for name, value in {"NPCS": 12, "EVENTS": 40, "UNDO_DEPTH": 5}.items():
        monkeypatch.setattr(building, name, value)
    assert len(building._campaign("Small", 1)["clashes"]) == 10
