"""Query counts are pinned, and do not grow with the party, the foes or the log."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks import building
from campaigns.prepared import prepared
from campaigns.viewer import Viewer
from characters.models import Character
from combat.models import Fight
from tests.support.cast import Cast

PINNED = {"dashboard": 22, "sheet": 14, "sheet in a fight": 23, "fight": 13}


def count(someone, route, *args):
    url = someone.cast.url(route, *args)
    with CaptureQueriesContext(connection) as queries:
        assert someone.client.get(url).status_code == 200
    return len(queries)


@pytest.mark.parametrize("size", [1, 8])
def test_query_counts(cast, size):
    party = [cast.add(f"Ally {n}", {"Athlete": 1}, "Spear", "Mail", player=cast.player.member) for n in range(size)]
    for character in party:
        cast.gm.do("hurt", character, damage=3)
        cast.player.do("roll", character, cast.skill("Sailor"), real_dice=6)
    cast.gm.do("test", who=party, skill=cast.skill("Sailor"), rank="Novice", how="call")
    counts = {"sheet": count(cast.player, "dashboard")}
    cast.gm.do("create_fight", party=party, goon="Pirate", count=size, rank="Novice", kind_count=1, style="clash")
    counts["sheet in a fight"] = count(cast.player, "dashboard")
    counts["dashboard"] = count(cast.gm, "dashboard")
    counts["fight"] = count(cast.gm, "fight", cast.all(Fight).get())
    assert counts == PINNED


def test_a_prepared_query_serves_each_viewer_their_own_rows(cast):
    @prepared
    def named(viewer, ids, name):
        rows = Character.objects.open_to(viewer).filter(pk__in=ids)
        return (rows.exclude(name=name) if name else rows).values_list("name", flat=True)

    gm, player, other = (Viewer(cast.campaign, one.member) for one in (cast.gm, cast.player, cast.other))
    both = [cast.mercedes.pk, cast.jane.pk]
    assert [named(one, both, None) for one in (gm, player, other)] == [["Jane", "Mercedes"], ["Mercedes"], ["Jane"]]
    assert [named(gm, both, name) for name in ("Jane", "' OR 1=1 --")] == [["Mercedes"], ["Jane", "Mercedes"]]
    assert named(gm, [], None) == named(Viewer(Cast().campaign, cast.gm.member), both, None) == []


def test_a_prepared_query_that_computes_with_its_arguments_is_caught(cast):
    with pytest.raises(AssertionError):
        prepared(lambda pk: Character.objects.filter(pk=pk + 1))(1)


def test_the_benchmark_builds_a_campaign_with_ten_clashes(db, monkeypatch):
    for name, value in {"NPCS": 12, "EVENTS": 40, "UNDO_DEPTH": 5}.items():
        monkeypatch.setattr(building, name, value)
    assert len(building._campaign("Small", 1)["clashes"]) == 10
