"""What the Table and the ledger hold."""

import re

import pytest

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from characters.crests import Crest, monogram
from cities.models import Neighborhood
from screens.queries.party import best_skills
from tests.support.crawling import text
from tests.support.hiring import hire


def part(html, start, end):
    return html.partition(start)[2].partition(end)[0]


def test_the_best_three_skills_go_by_notches_and_then_aptitude(cast):
    tam = cast.add("Tam", {"Hunter": 1, "Scholar": 3, "Athlete": 3, "Orator": 6}, cognition=5, strength=2)
    assert [track.skill.name for track in best_skills(cast.character(tam.name))] == ["Orator", "Scholar", "Athlete"]


def test_a_retinue_counts_its_injured_and_leaves_out_its_dead(cast):
    def retinue():
        return text(part(cast.gm.read("dashboard"), 'class="retinue"', "</li>"))

    sailor, hunter = hire(cast, "Sailor"), hire(cast, "Hunter")
    assert f"{sailor}, {hunter}" in retinue()
    assert "injured" not in retinue()
    cast.gm.do("hurt", sailor, damage=cast.body(sailor.name).health + 1)
    assert "1 injured" in retinue()
    assert f"{sailor} injured" in text(cast.player.read("dashboard"))
    cast.gm.do("hurt", sailor, damage=cast.body(sailor.name).health)
    assert ("1 unconscious" in retinue(), "injured" in retinue()) == (True, False)
    assert f"{sailor} unconscious" in text(cast.player.read("dashboard"))
    cast.gm.do("hurt", sailor, damage=99)
    assert (sailor.name in retinue(), hunter.name in retinue(), "injured" in retinue()) == (False, True, False)


def test_the_table_shows_where_most_of_the_party_are_and_who_is_elsewhere(cast):
    everyone = [cast.add("Ansel"), cast.jane, cast.mercedes]
    assert "Where to?" in cast.gm.refused("travel", who=everyone, days=0)
    cast.gm.do("travel", who=everyone, days=0, neighborhood=cast.named(Neighborhood, "Dockside"))
    assert 'id="elsewhere"' not in cast.gm.read("dashboard")
    cast.gm.do("travel", who=everyone[:1], days=3, elsewhere="The Moor")
    table = cast.gm.read("dashboard")
    assert "<h2>Dockside</h2>" in table
    assert "Ansel: on the road to The Moor" in text(part(table, 'id="elsewhere"', "</p>"))


def test_the_ledger_tells_a_redone_action_once(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    for _ in range(2):
        cast.gm.undo()
        cast.gm.undo()
        ledger = part(cast.gm.get("downtime").text, 'id="ledger"', "</footer>")
        assert "Redone: Mercedes takes 1 damage" in ledger
        assert "Before that: Jane takes 1 damage" in ledger


def test_walking_back_passes_over_a_redo_whose_action_was_undone_from_the_log(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    wound = cast.last_event
    cast.gm.undo()
    cast.gm.undo()
    cast.gm.undo(wound)
    assert "Before that: Jane takes 1 damage" in cast.gm.get("downtime").text
    assert "Undone: Jane takes 1 damage" in cast.gm.do("undo")


@pytest.mark.parametrize("query", ["who=x&skill=1", "who=1", f"who={'9' * 30}&skill=1", "who=99999&skill=99999"])
def test_an_address_that_names_no_test_leaves_the_dock_empty(cast, query):
    response = cast.gm.client.get(f"{cast.url('dashboard')}?{query}")
    assert 'id="dock-hint"' in response.text


def test_wrong_terms_in_the_address_count_as_absent(cast):
    query = f"who={cast.mercedes.pk}&skill={cast.skill('Athlete').pk}&rank=God&minor=99&set_dv=-4&major=1"
    assert "1d6+2d4 +4 needs 12" in cast.gm.client.get(f"{cast.url('dashboard')}?{query}").text


def test_the_ledger_tells_the_start_of_a_long_action_and_players_have_none(cast):
    with acting(cast.gm.member) as action:
        for number in range(1, 31):
            action.tell("roll", f"Line {number}.")
    latest = part(cast.gm.get("downtime").text, 'id="ledger-latest"', "</div>")
    assert re.findall(r"Line (\d+)", latest) == ["1", "2", "3", "4"]
    assert "The rest is in the log" in latest
    cast.gm.do("roll_dice", dice="1d4")
    assert "Before that: Line 1." in cast.gm.get("downtime").text
    assert 'id="ledger"' not in cast.player.get("downtime").text


def test_the_ledger_finds_the_action_before_a_long_one_and_skips_a_bouts_blows(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    with acting(cast.gm.member) as action:
        for _ in range(30):
            action.tell("exchange", "A blow.")
        action.tell("arena", "The bout goes to Ox.")
    ledger = part(cast.gm.get("downtime").text, 'id="ledger"', "</footer>")
    assert "The bout goes to Ox." in ledger
    assert "Before that: Jane takes 1 damage" in ledger


def test_a_critical_has_the_stage_until_it_is_undone_or_something_else_happens(cast):
    test = {"who": [cast.mercedes], "skill": cast.skill("Athlete"), "rank": "Novice", "how": "open", "real_dice": 14}
    cast.gm.do("test", **test)
    assert 'class="moment"' in cast.gm.read("dashboard")
    cast.gm.undo()
    assert 'class="moment"' not in cast.gm.read("dashboard")
    cast.gm.do("test", **test)
    cast.gm.do("hurt", cast.jane, damage=1)
    assert 'class="moment"' not in cast.gm.read("dashboard")


@pytest.mark.parametrize(
    ("name", "letters"),
    [("mercedes", "M"), ("Pirate B", "B"), ("Guard AC", "AC"), ("The Bosun", "B"), ("“Élan”", "É"), ("🗡", "?")],
)
def test_a_monogram(name, letters):
    assert monogram(name) == letters


def test_a_hidden_npcs_crest_follows_the_name_that_players_know(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True, alias="Masked officer", colour="teal")
    assert vesk.crest_for(Viewer(cast.campaign, cast.gm.member)) == Crest("teal", "quarter", "V")
    assert vesk.crest_for(Viewer(cast.campaign, cast.player.member)) == Crest.of_name("Masked officer")


def test_undoing_several_rolls_at_once_says_so(cast):
    cast.gm.do("test", who=[cast.jane, cast.mercedes], skill=cast.skill("Sailor"), rank="Novice", how="open")
    assert cast.gm.undo().startswith("Undone: 2 rolls at once, beginning with: Jane tests Sailor")
