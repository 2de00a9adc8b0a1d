import pytest

from characters.models import Call, HeldTally, Injury
from tests.crawling import visit

SWORD = "Combatant (Strength)"


def make_test(table, **values):
    return {"who": [table.mercedes], "skill": table.skill(SWORD), "rank": "Professional", "how": "open", **values}


def test_odds_come_first_and_follow_the_modifiers(table):
    query = {"who": table.mercedes.pk, "skill": table.skill(SWORD).pk, "major": 1, "minor": -1}
    assert "DV 14</span> <strong>34%" in " ".join(table.gm.read("test_panel", **query).split())


def test_a_critical_marks_a_tally_and_insight_follows_by_itself(table):
    told = table.gm.do("test", **make_test(table, real_dice=3))
    assert "7 against 12, failure, on a critical" in told
    assert "Flash of Insight! Mercedes has 4 notches" in told
    assert table.progress("Mercedes", SWORD) == (4, 0)
    assert "7 against 12" in table.other.log()
    assert "Insight" not in table.other.log()


def test_an_impossible_total_is_refused_with_the_range(table):
    assert "1d6+2d4 can show 3 to 14, not 15" in table.gm.refused("test", **make_test(table, real_dice=15))


def test_the_gm_can_override_the_dv_and_older_rank_names_are_read(table):
    told = table.gm.do("test", **make_test(table, rank="journeyman", set_dv=5, real_dice=4))
    assert "8 against 5 (the GM's DV), success" in told


def test_a_secret_tests_tally_waits_until_it_is_revealed(table):
    table.gm.do("test", **make_test(table, how="secret", real_dice=14))
    assert table.progress("Mercedes", SWORD) == (3, 3)
    assert "18 against" not in table.player.read("table") + table.player.log()
    table.gm.do("grant_tally", table.mercedes, held := table.all(HeldTally).get())
    assert table.progress("Mercedes", SWORD) == (4, 0)
    assert "Revealed: Mercedes tests" in table.player.log()
    assert "already been settled" in table.gm.refused("grant_tally", table.mercedes, held)


def test_nobody_can_farm_tallies(table):
    for _ in range(3):
        assert "against" not in table.player.do("roll", table.mercedes, table.skill(SWORD), real_dice=14)
    assert table.progress("Mercedes", SWORD) == (3, 3)
    assert table.gm.read("table").count("Mark it") == 3


def test_a_call_to_the_party_is_answered_once_by_each(table):
    table.gm.do("test", **make_test(table, who=[table.mercedes, table.jane], how="call", minor=1))
    call = table.all(Call).get(character=table.mercedes)
    assert table.other.post("answer", table.mercedes, call).status_code == 404
    assert "13 against 13, success" in table.player.do("answer", table.mercedes, call, real_dice=9)
    assert "already been answered" in table.gm.refused("answer", table.mercedes, call)
    assert "Jane: test" in table.other.read("table")
    assert "Jane: test" not in table.player.read("table")


def test_banked_tallies_are_spent_when_the_gm_gives_the_first_notch(table):
    sailor = table.skill("Sailor")
    for _ in range(6):
        told = table.gm.do("tally", table.jane, skill=sailor)
    assert "holds all it can" in told
    table.gm.do("set_track", table.jane, sailor, notches=1, tallies=5, **{"initial-notches": 0, "initial-tallies": 5})
    assert table.progress("Jane", "Sailor") == (3, 0)


def test_free_dice_take_a_typed_total_and_only_the_gm_rolls_in_secret(table):
    assert table.player.do("roll_dice", dice="2d6+1", real_dice=12, secret="on") == "Mercedes rolls 2d6+1: 13."
    table.gm.do("roll_dice", dice="1d100", secret="on")
    assert "2d6+1" in table.other.log()
    assert "1d100" not in table.other.log()


def test_from_a_scratch_to_death_and_back(table):
    mercedes = table.mercedes
    assert table.gm.do("hurt", mercedes, damage=5) == "Mercedes takes 5 damage and an injury."
    assert table.body("Mercedes").health == 3
    assert "not unconscious" in table.gm.refused("rouse", mercedes)
    assert "falls unconscious" in table.gm.do("hurt", mercedes, damage=3)
    table.gm.do("rouse", mercedes)
    assert table.mercedes.state == "up"
    assert table.gm.do("hurt", mercedes, damage=4) == "Mercedes takes 4 damage and dies."
    assert "already dead" in table.gm.refused("hurt", mercedes, damage=1)
    assert "lives" in table.gm.do("heal", mercedes, table.all(Injury).last())
    assert table.mercedes.state == "unconscious"
    assert "wakes" in table.gm.do("heal", mercedes, table.all(Injury).last())


@pytest.mark.parametrize(("amount", "health"), [(1, 2), (None, 4), (99, 4)])
def test_healing_by_hand(table, amount, health):
    table.gm.do("hurt", table.mercedes, damage=3)
    table.gm.do("restore_health", table.mercedes, amount=amount)
    assert table.body("Mercedes").health == health


def test_house_rules_take_effect_everywhere_and_can_be_undone(table):
    table.gm.do("change_setting", "equal_tallies", value="true")
    assert table.progress("Mercedes", SWORD) == (4, 0)
    table.gm.undo()
    assert table.progress("Mercedes", SWORD) == (3, 3)
    table.gm.do("hurt", table.mercedes, damage=4)
    for name, value in {"base_health": 5, "days_to_heal": 10, "bronze_per_silver": 25, "criticals_novice": 2}.items():
        table.gm.do("change_setting", name, value=value)
    sheet, rules = table.player.read("table"), table.player.read("rules")
    assert all(text in sheet for text in ("Health 7 of 7", ">4s<", "heals by 11 Frost"))
    assert "A silver is 25 bronze" in rules
    assert "a critical" in table.player.do("roll", table.mercedes, table.skill("Sailor"), real_dice=2)
    assert "from 1 to 20" in table.gm.refused("change_setting", "base_health", value=0)


def test_every_setting_is_on_the_page_with_a_reset_once_changed(table):
    table.gm.do("change_setting", "least_damage", value=2)
    page = visit(table.gm, table.url("house_rules"))
    assert {form.url.split("/")[-2] for form in page.forms} >= set(vars(table.campaign.rules.house))
    assert "Reset to 1" in page.html


def test_the_dead_are_asked_nothing_and_roll_nothing(table):
    table.gm.do("test", **make_test(table, how="call"))
    table.gm.do("hurt", table.mercedes, damage=99)
    assert not table.all(Call).exists()
    assert "is dead" in table.player.refused("roll", table.mercedes, table.skill(SWORD))
    for panel, field in (("split_panel", "who"), ("new_fight", "party"), ("test_panel", "who")):
        assert visit(table.gm, table.url(panel)).form().values[field] == [str(table.jane.pk)]
