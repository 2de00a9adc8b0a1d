"""A campaign's own searches for hirelings: changing them, and all that follows."""

import re
from html import unescape

from characters.models import Activity, Character
from tests.support.crawling import text
from tests.support.hiring import search
from tests.support.passing import pass_days
from tests.transfer.test_campaign_file import imported
from transfer.campaign_file.writing import export

SCOUTS = {
    "add": "on",
    "name_new": "Scouts",
    "days_a_find_new": 5,
    "rank_found_new": 3,
    "by_new": "skill",
    "needs_town_new": "False",
}


def words(someone, route, *args, **query):
    return unescape(text(someone.read(route, *args, **query)))


def plan(cast, kind, days):
    cast.gm.do("plan_search", cast.mercedes, **search(cast, kind, days))


def applicants(cast):
    return list(cast.all(Character).filter(status="applicant").with_stats())


def go_to_the_marsh(cast):
    cast.gm.do("travel", who=cast.mercedes, elsewhere="the marsh", days=0)


def test_a_change_is_previewed_followed_everywhere_and_undone(cast):
    change = {"days_a_find_anyone": 3, "name_anyone": "Idlers <b>"}
    shown = words(cast.gm, "workshop_searches", **change)
    assert "Idlers <b> 10 was 30 10 was 30 20 was 60" in shown
    assert "Idlers" not in words(cast.player, "rules")
    cast.gm.do("change_searches", **change)
    assert "Idlers <b> Anyone 3 A town" in words(cast.player, "rules")
    assert "Idlers <b>: 3 days a find" in words(cast.player, "search", q="idlers").replace(" :", ":")
    assert "Idlers <b> 3 days for each find" in words(cast.player, "search_panel", cast.mercedes)
    assert "3 days for each find" in cast.player.refused("plan_search", cast.mercedes, **search(cast, "anyone", 2))
    assert "days for a find” is now 3, not 1" in unescape(cast.player.log())
    cast.gm.undo()
    assert "Anyone 1 A town" in words(cast.player, "rules")


def test_an_added_search_finds_its_rank_with_no_town(cast):
    cast.gm.do("change_searches", **SCOUTS)
    go_to_the_marsh(cast)
    plan(cast, "own_scouts", 10)
    assert "Search: Scouts (Sailor)" in cast.player.log()
    assert "found in a town" not in cast.gm.read("downtime") + cast.gm.read("preview", days=10)
    pass_days(cast, 10)
    assert [person.track(cast.skill("Sailor")).notches for person in applicants(cast)] == [6, 6]


def test_a_search_outside_towns_is_no_week_among_crowds(cast):
    cast.gm.do("change_searches", needs_town_anyone="False")
    cast.gm.do("set_track", cast.mercedes, cast.skill("Leader"), notches=1, tallies=0)
    plan(cast, "anyone", 7)
    pass_days(cast, 7)
    assert not cast.mercedes.follower_roll_is_ready
    plan(cast, "descriptor", 7)
    pass_days(cast, 7)
    assert cast.mercedes.follower_roll_is_ready


def test_a_search_under_way_takes_the_new_pace_and_keeps_what_it_seeks(cast):
    plan(cast, "skill", 12)
    pass_days(cast, 3)
    change = {"days_a_find_skill": 6, "by_skill": "nothing", "name_skill": "Slowly"}
    news = "has 2 applicants still to come, not 3"
    assert news in words(cast.gm, "workshop_searches", **change)
    cast.gm.do("change_searches", **change)
    assert news in cast.player.log()
    assert news not in cast.other.log()
    assert cast.all(Activity).get().label == "Search: Slowly (Sailor)"
    pass_days(cast, 9)
    assert [person.track(cast.skill("Sailor")).notches > 0 for person in applicants(cast)] == [True] * 3


def test_the_forecast_tells_of_a_search_that_can_no_longer_work(cast):
    plan(cast, "skill", 6)
    cast.gm.do("change_searches", least_rank_skill=3, days_a_find_skill=9)
    shown = words(cast.gm, "downtime")
    assert "It takes an Expert Caravanner." in shown
    assert "before it finds anyone, which takes 9 days" in shown
    pass_days(cast, 1)
    assert "it takes an Expert Caravanner" in cast.player.log()
    assert not cast.all(Activity).exists()


def test_removing_a_search_drops_its_plans_and_undo_brings_them_back(cast):
    plan(cast, "anyone", 5)
    pass_days(cast, 2)
    assert "is dropped" in words(cast.gm, "workshop_searches", remove_anyone="on")
    cast.gm.do("change_searches", remove_anyone="on")
    assert (cast.all(Activity).count(), len(applicants(cast))) == (0, 2)
    assert "will come" in cast.player.read("search_panel", cast.mercedes)
    assert "no longer in the rules" in cast.gm.refused("plan_search", cast.mercedes, **search(cast, "anyone", 2))
    cast.gm.undo()
    pass_days(cast, 3)
    assert len(applicants(cast)) == 5


def test_a_search_cannot_be_undone_from_under_a_plan(cast):
    cast.gm.do("change_searches", **SCOUTS)
    adding = cast.last_event
    plan(cast, "own_scouts", 5)
    assert "a search that the rules do not have" in cast.gm.refused("undo", adding.number)
    planning = cast.last_event
    cast.gm.do("change_searches", printed="on")
    assert cast.gm.refused("undo", planning.number)
    assert cast.all(Activity).count() == 0


def test_the_way_back_and_the_published_preset_restore_the_printed_five(cast):
    for route, values in (("change_searches", {"printed": "on"}), ("choose_presets", {"preset": "published"})):
        cast.gm.do("change_searches", remove_skill="on", **SCOUTS)
        assert "changed these from the printed five" in words(cast.player, "rules")
        cast.gm.do(route, **values)
        assert not re.search("Scouts|changed these", words(cast.player, "rules"))
        assert "Someone with one skill" in words(cast.player, "rules")


def test_the_searches_follow_the_ladder(cast):
    cast.gm.do("set_track", cast.mercedes, cast.skill("Caravanner"), notches=1, tallies=0)
    plan(cast, "professional_skill", 14)
    cast.gm.do("change_ranks", name_2="Adept", notches_2=5, name_1="Learner")
    assert cast.all(Activity).get().label == "Search for Adept hirelings (Sailor)"
    assert "An Adept in one skill 14 A town and a Learner Caravanner" in words(cast.player, "rules")
    assert "Professional" not in words(cast.player, "search_panel", cast.mercedes)
    pass_days(cast, 14)
    assert [person.track(cast.skill("Sailor")).notches for person in applicants(cast)] == [5]


def test_bad_values_are_refused_beside_their_fields(cast):
    cast.gm.do("change_searches", days_a_find_skill=30)
    plan(cast, "skill", 90)
    before = cast.version
    for field, values, reason in [
        ("days_a_find_anyone", {"days_a_find_anyone": 0}, "from 1 to 360"),
        ("name_anyone", {"name_anyone": "a" * 41}, "at most 40"),
        ("name_new", {"add": "on", "name_new": "anyone"}, "Another search is called"),
        ("rank_found_skill", {"rank_found_skill": 6}, "valid choice"),
        ("days_a_find_skill", {"days_a_find_skill": 1}, "would bring 90 applicants"),
        ("", {f"remove_{terms.key}": "on" for terms in cast.campaign.rules.house.searches}, "at least one"),
    ]:
        assert reason in words(cast.gm, "workshop_searches", **values)
        (errors,) = cast.gm.post("change_searches", **values).json()["errors"].items()
        assert errors[0] == field
        assert reason in errors[1][0]
    assert cast.player.post("change_searches", days_a_find_anyone=2).status_code == 403
    assert cast.version == before


def test_a_new_search_starts_with_a_name_that_is_free(cast):
    for name in ("New search", "New search 2"):
        assert "Another search is called" not in words(cast.gm, "workshop_searches", add="on")
        assert f'placeholder="{name}"' in cast.gm.read("workshop_searches", add="on")
        assert name in cast.gm.do("change_searches", add="on")
    assert "An Expert in one skill" in cast.gm.do("change_searches", add="on", rank_found_new=3, by_new="skill")


def test_there_can_be_twelve(cast):
    for number in range(7):
        cast.gm.do("change_searches", add="on", name_new="Ж" * (number + 1))
    assert "12 searches" in cast.gm.refused("change_searches", add="on", name_new="One more")


def test_own_searches_and_their_plans_travel_in_the_campaign_file(cast):
    cast.gm.do("change_searches", **SCOUTS)
    plan(cast, "own_scouts", 5)
    copy = imported(export(cast.campaign))
    pass_days(copy, 5)
    assert len(applicants(copy)) == 1
