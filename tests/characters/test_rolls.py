import pytest

from characters.models import Call, HeldTally, Injury
from tests.support.crawling import visit

SWORD = "Combatant (Strength)"


def make_test(cast, **values):
    return {"who": [cast.mercedes], "skill": cast.skill(SWORD), "rank": "Professional", "how": "open", **values}


def test_odds_come_first_and_follow_the_modifiers(cast):
    query = {"who": cast.mercedes.pk, "skill": cast.skill(SWORD).pk, "major": 1, "minor": -1}
    assert "needs 14</span> <strong>34%" in " ".join(cast.gm.read("test_panel", **query).split())


def test_a_critical_marks_a_tally_and_insight_follows_by_itself(cast):
    told = cast.gm.do("test", **make_test(cast, real_dice=3))
    assert "7 against 12, failure, on a critical" in told
    assert "Flash of Insight! Mercedes has 4 notches" in told
    assert cast.progress("Mercedes", SWORD) == (4, 0)
    assert "7 against 12" in cast.other.log()
    assert "Insight" not in cast.other.log()


def test_an_impossible_total_is_refused_with_the_range(cast):
    assert "1d6+2d4 can show 3 to 14, not 15" in cast.gm.refused("test", **make_test(cast, real_dice=15))


def test_the_gm_can_override_the_dv_and_older_rank_names_are_read(cast):
    told = cast.gm.do("test", **make_test(cast, rank="journeyman", set_dv=5, real_dice=4))
    assert "8 against 5 (the GM's DV), success" in told


def test_a_secret_tests_tally_waits_until_it_is_revealed(cast):
    cast.gm.do("test", **make_test(cast, how="secret", real_dice=14))
    assert cast.progress("Mercedes", SWORD) == (3, 3)
    assert "18 against" not in cast.player.read("dashboard") + cast.player.log()
    cast.gm.do("grant_tally", cast.mercedes, held := cast.all(HeldTally).get())
    assert cast.progress("Mercedes", SWORD) == (4, 0)
    assert "Revealed: Mercedes tests" in cast.player.log()
    assert "already been settled" in cast.gm.refused("grant_tally", cast.mercedes, held)


def test_nobody_can_farm_tallies(cast):
    for _ in range(3):
        assert "against" not in cast.player.do("roll", cast.mercedes, cast.skill(SWORD), real_dice=14)
    assert cast.progress("Mercedes", SWORD) == (3, 3)
    assert cast.gm.read("dashboard").count("Mark it") == 3


def test_a_call_to_the_party_is_answered_once_by_each(cast):
    cast.gm.do("test", **make_test(cast, who=[cast.mercedes, cast.jane], how="call", minor=1))
    call = cast.all(Call).get(character=cast.mercedes)
    assert cast.other.post("answer", cast.mercedes, call).status_code == 404
    assert "13 against 13, success" in cast.player.do("answer", cast.mercedes, call, real_dice=9)
    assert "already been answered" in cast.gm.refused("answer", cast.mercedes, call)
    assert "The GM calls a test" in cast.other.read("dashboard")
    assert "The GM calls a test" not in cast.player.read("dashboard")


def test_banked_tallies_are_spent_when_the_gm_gives_the_first_notch(cast):
    sailor = cast.skill("Sailor")
    for _ in range(6):
        told = cast.gm.do("tally", cast.jane, skill=sailor)
    assert "holds all it can" in told
    cast.gm.do("set_track", cast.jane, sailor, notches=1, tallies=5, **{"initial-notches": 0, "initial-tallies": 5})
    assert cast.progress("Jane", "Sailor") == (3, 0)


def test_free_dice_take_a_typed_total_and_only_the_gm_rolls_in_secret(cast):
    assert cast.player.do("roll_dice", dice="2d6+1", real_dice=12, secret="on") == "Mercedes rolls 2d6+1: 13."
    cast.gm.do("roll_dice", dice="1d100", secret="on")
    assert "2d6+1" in cast.other.log()
    assert "1d100" not in cast.other.log()


def test_from_a_scratch_to_death_and_back(cast):
    mercedes = cast.mercedes
    assert cast.gm.do("hurt", mercedes, damage=5) == "Mercedes takes 5 damage and an injury."
    assert cast.body("Mercedes").health == 3
    assert "not unconscious" in cast.gm.refused("rouse", mercedes)
    assert "falls unconscious" in cast.gm.do("hurt", mercedes, damage=3)
    cast.gm.do("rouse", mercedes)
    assert cast.mercedes.state == "up"
    assert cast.gm.do("hurt", mercedes, damage=4) == "Mercedes takes 4 damage and dies."
    assert "already dead" in cast.gm.refused("hurt", mercedes, damage=1)
    assert "lives" in cast.gm.do("heal", mercedes, cast.all(Injury).last())
    assert cast.mercedes.state == "unconscious"
    assert "wakes" in cast.gm.do("heal", mercedes, cast.all(Injury).last())


@pytest.mark.parametrize(("amount", "health"), [(1, 2), (None, 4), (99, 4)])
def test_healing_by_hand(cast, amount, health):
    cast.gm.do("hurt", cast.mercedes, damage=3)
    cast.gm.do("restore_health", cast.mercedes, amount=amount)
    assert cast.body("Mercedes").health == health


def test_house_rules_take_effect_everywhere_and_can_be_undone(cast):
    cast.gm.do("change_setting", "equal_tallies", value="true")
    assert cast.progress("Mercedes", SWORD) == (4, 0)
    cast.gm.undo()
    assert cast.progress("Mercedes", SWORD) == (3, 3)
    cast.gm.do("hurt", cast.mercedes, damage=4)
    for name, value in {"base_health": 5, "days_to_heal": 10, "bronze_per_silver": 25, "criticals_novice": 2}.items():
        cast.gm.do("change_setting", name, value=value)
    sheet, rules = cast.player.read("dashboard"), cast.player.read("rules")
    assert all(text in sheet for text in ("Health 7 of 7", ">4s<", "heals by 11 Frost"))
    assert "A silver is 25 bronze" in rules
    assert "a critical" in cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=2)
    assert "from 1 to 20" in cast.gm.refused("change_setting", "base_health", value=0)


def test_the_dead_are_asked_nothing_and_roll_nothing(cast):
    cast.gm.do("test", **make_test(cast, how="call"))
    cast.gm.do("hurt", cast.mercedes, damage=99)
    assert not cast.all(Call).exists()
    assert "is dead" in cast.player.refused("roll", cast.mercedes, cast.skill(SWORD))
    for panel, field in (("split_panel", "who"), ("new_fight", "party"), ("test_panel", "who")):
        assert visit(cast.gm, cast.url(panel)).form().values[field] == [str(cast.jane.pk)]
