"""Proposing, previewing and confirming a change of rules, and the presets."""

import pytest

from campaigns.models import Campaign
from rulebook.house import House
from screens.workshop_forms import RanksForm
from tests.support.cast import snapshot
from tests.support.ladders import CHANGED
from tests.support.workshop import Proposed, presets, ranks, settings
from transfer.actions.campaigns import create_campaign

SWORD = "Combatant (Strength)"


def house_of(cast):
    return Campaign.objects.get(pk=cast.campaign.pk).rules.house


def in_force(cast):
    cards = cast.gm.read("house_rules").split('id="preset-')[1:]
    return [card.partition('"')[0] for card in cards if "In force" in card]


def test_several_settings_are_previewed_and_then_are_one_action_and_one_undo(cast):
    cast.gm.do("hurt", cast.mercedes, damage=5)
    cast.gm.do("train", who=[cast.jane], skill=cast.skill("Sailor"))
    before, version = snapshot(), cast.version
    proposed = settings(cast, base_health=3, equal_tallies="on", days_to_heal=10, training_days=90)
    assert (snapshot(), cast.version) == (before, version)
    people = proposed.shows("people")
    assert "Jane Health 2 becomes 3 Train Sailor, in days 180 becomes 90" in people
    assert f"Mercedes Health 3 of 4 becomes 4 of 5 {SWORD} notches 3 becomes 4" in people
    assert "An injury heals on 29 Frost, year 1 becomes 11 Frost, year 1" in people
    assert "Sword hits to kill, with no Athlete 2 becomes 3" in proposed.shows("outlook")
    assert "stay as they are" in proposed.shows("odds")

    assert proposed.confirm().startswith("House rules: “Equal tallies are enough” is now on; “Days of training” is now")
    assert "“Base health” is now 3, not 2" in cast.other.log()
    assert (cast.version, cast.body("Mercedes").health, cast.progress("Mercedes", SWORD)) == (version + 1, 4, (4, 0))
    cast.gm.undo()
    assert snapshot() == before


def test_a_change_of_ranks_shows_the_odds_and_who_changes_rank_or_health(cast):
    proposed = ranks(cast, notches_2=4, dice_1="2d6", dv_3=14, aptitude=4)
    assert "14 was 15" in proposed.shows("odds")
    assert "Apprentice 100% 83% was 75% 42% was 25% 17% was 0%" in proposed.shows("odds")
    assert "Mercedes Health 4 becomes 3 Athlete Professional becomes Apprentice" in proposed.shows("people")
    assert "Apprentice's critical 1 roll in 12 becomes 1 roll in 18" in proposed.shows("outlook")
    assert "“Apprentice's dice” is now 2d6, not 1d6+1d4" in proposed.confirm()
    assert "2d6 +4" in cast.player.read("dashboard")
    assert "Nobody's" in ranks(cast, name_1="Keen").shows("people")


def test_a_whole_table_goes_in_and_there_is_a_way_back(cast):
    assert "Back to the printed" not in cast.gm.read("workshop_ranks")
    changed = House(ladder=CHANGED, criticals_novice=4)
    clauses = ranks(cast, **RanksForm.values_of(changed)).confirm().split("; ")
    assert len(clauses) == 6
    assert clauses[0] == "House rules: Novice now has the name Green, the other name Raw, 1d8, DV 7 and criticals 4"
    assert "Green is also called Raw." in cast.player.read("rules")
    assert (house_of(cast), in_force(cast)) == (changed, [])
    way_back = next(link for link in ranks(cast).page.links if "name_0=Novice" in link)
    Proposed.at(cast, way_back).confirm()
    assert (house_of(cast), in_force(cast)) == (House(), ["published"])


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("dv_3", "12", "more than Professional's 12"),
        ("dv_3", "hard", "from 1 to 99"),
        ("notches_2", "1", "more than Apprentice's 1"),
        ("notches_0", "1", "starts at 0"),
        ("dice_5", "11d6", "too large for exact odds"),
        ("dice_5", "9999d9999", "at most 10 dice"),
        ("dice_1", "2d6+1", "simply added"),
        ("name_4", "expert", "already names a rank"),
        ("name_4", "", "begins with a letter"),
        ("other_names_0", "Raw, Sage", "already names a rank"),
        ("criticals_novice", "4", "1d6 has 6 totals, so at most 3"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field_and_kept(cast, name, value, reason):
    proposed = ranks(cast, **{name: value})
    assert reason in proposed.error_beside(name)
    assert proposed.values[name] == [value]
    assert "Confirm" not in proposed.page.html
    assert reason in proposed.refused()


def test_criticals_are_held_to_the_dice_that_are_proposed_with_them(cast):
    ranks(cast, dice_0="d10", criticals_novice=5).confirm()
    assert "at most 3" in ranks(cast, dice_0="d6").error_beside("criticals_novice")


def test_a_setting_has_a_reset_once_changed(cast):
    assert "Reset" not in cast.gm.read("workshop_settings")
    cast.gm.do("change_setting", "longer_reach_stops", value="false")
    proposed = settings(cast, upkeep=7)
    Proposed.at(cast, next(link for link in proposed.page.links if "longer_reach_stops" in link)).confirm()
    assert house_of(cast) == House(upkeep=7)


def test_a_switch_is_turned_off_by_leaving_it_out(cast):
    values = settings(cast).values
    del values["longer_reach_stops"]
    assert "“A longer reach stops a mover” is now off" in settings(cast, **values).confirm()


def test_another_screens_change_is_never_overwritten_unseen(cast):
    mine = settings(cast, base_health=5)
    settings(cast, upkeep=9, rank_lock="on").confirm()
    assert "Look it over again" in mine.refused()
    mine.refreshed().confirm()
    assert house_of(cast) == House(base_health=5, upkeep=9, rank_lock=True)

    mine = settings(cast, upkeep=3)
    settings(cast, upkeep=4).confirm()
    assert "Look it over again" in mine.refused()
    assert "has just set this to 4" in cast.gm.refused("change_settings", **mine.values | {"seen": ""})
    mine = mine.refreshed()
    assert "has just set this to 4" in mine.page.html
    assert "is now 3, not 4" in mine.confirm()
    assert "Nothing was changed" in mine.refused()


def test_a_confirmation_is_of_just_what_was_previewed(cast):
    values = settings(cast, base_health=3).values | {"base_health": 13}
    assert "Look it over again" in cast.gm.refused("change_settings", **values)


def test_presets_combine_come_off_and_say_which_is_in_force(cast):
    assert in_force(cast) == ["published"]
    both = presets(cast, "training", "sturdier")
    assert "18.6 becomes 5.0" in both.shows("outlook")
    assert "Jane Health 2 becomes 3" in both.shows("people")
    assert both.confirm().startswith("The table plays by “Training matters” and “Sturdier”: “Rank lock” is now on;")
    assert in_force(cast) == ["training", "sturdier"]
    assert "already" in both.refused()
    presets(cast, "sturdier", take_off="on").confirm()
    assert house_of(cast) == House(rank_lock=True)
    ranks(cast, dv_5=30).confirm()
    presets(cast, "published").confirm()
    assert house_of(cast) == House()
    cast.gm.undo()
    assert (house_of(cast).rank_lock, house_of(cast).ladder[5].dv) == (True, 30)
    assert "Pick one of the presets" in cast.gm.read("preset_panel", preset="softer")


@pytest.mark.parametrize("answer", ["published", "sturdier"])
def test_a_new_campaigns_checklist_asks_once(cast, answer):
    cast.moved_to(create_campaign(cast.user, "New").campaign)
    assert "Which rules" in cast.gm.read("dashboard")
    cast.gm.do("choose_presets", preset=answer)
    assert "Which rules" not in cast.gm.read("dashboard")
    cast.gm.undo()
    assert "Which rules" in cast.gm.read("dashboard")
