"""The top of a player's phone: a called test, its result, and a Flash of Insight."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from characters.models import Call, HeldTally
from tests.support.crawling import text
from tests.support.fighting import Battle, foe
from tests.support.hiring import hire

SWORD = "Combatant (Strength)"


def make_test(cast, how, skill=SWORD, who=None, **values):
    cast.gm.do("test", who=[who or cast.mercedes], skill=cast.skill(skill), rank="Professional", how=how, **values)


def section(html, opening):
    found = re.search(f"<section {opening}.*?</section>", html, re.DOTALL)
    return unescape(text(found[0])) if found else ""


def moment(someone, route="dashboard", **query):
    return section(someone.read(route, **query), 'class="own-moment')


def called(someone, route="dashboard"):
    return section(someone.read(route), 'class="card urgent" id="waiting"')


def let_pass(monkeypatch, **span):
    later = timezone.now() + timedelta(**span)
    monkeypatch.setattr(timezone, "now", lambda: later)


@pytest.mark.parametrize("route", ["dashboard", "gear", "fights", "downtime", "log"])
def test_the_banner_and_a_called_test_are_on_every_tab(cast, route):
    make_test(cast, "call", minor=1)
    card = called(cast.player, route)
    assert f"The GM calls a test {SWORD}" in card
    assert "12 Professional task +1 harder a minor hindrance 50% 1d6+2d4 +4 needs 13" in card
    assert "A critical now brings a Flash of Insight" in card
    assert cast.player.read(route).count('id="purse"') == 1
    assert called(cast.other, route) == ""


def test_insight_is_only_promised_one_tally_short_of_it(cast):
    make_test(cast, "call", "Sailor")
    assert "Sailor" in called(cast.player)
    assert "Insight" not in called(cast.player)


def test_a_retainers_test_and_result_say_whose_they_are(cast):
    hireling = hire(cast, "Sailor")
    make_test(cast, "call", "Sailor", who=hireling)
    assert f"The GM calls a test for {hireling}" in called(cast.player, "downtime")
    cast.player.do("answer", hireling, cast.all(Call).get())
    assert f"{hireling} · Sailor" in moment(cast.player, "downtime")


def test_rolling_the_called_skill_answers_the_call(cast):
    make_test(cast, "call")
    assert "Called: needs 12" in cast.player.read("dashboard")
    assert "answers the GM's test" in cast.player.read("skill_panel", cast.mercedes, cast.skill(SWORD))
    assert "against" not in cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=3)
    assert "12 against 12, success" in cast.player.do("roll", cast.mercedes, cast.skill(SWORD), real_dice=8)
    assert not cast.all(Call).exists()


def test_a_result_shows_to_its_own_player_until_it_is_undone(cast):
    make_test(cast, "open", real_dice=5)
    make_test(cast, "open", real_dice=8)
    assert "12 against 12" in moment(cast.player)
    assert moment(cast.other) == ""
    cast.gm.undo()
    assert moment(cast.player) == ""


def test_a_result_above_a_fight_names_its_skill(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Pirate")])
    cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=3)
    assert "Sailor" in section(cast.player.read("fight", battle), 'class="own-moment')


def test_a_new_call_clears_the_last_result(cast):
    make_test(cast, "open", real_dice=8)
    make_test(cast, "call")
    assert moment(cast.player) == ""


def test_a_secret_roll_never_shows_but_its_insight_does_once_revealed(cast):
    make_test(cast, "secret", real_dice=14)
    assert moment(cast.player) == ""
    cast.gm.do("grant_tally", cast.mercedes, cast.all(HeldTally).get())
    assert moment(cast.player).startswith("Flash of Insight")


def test_a_tally_from_the_gm_brings_the_insight_without_an_earlier_roll(cast):
    make_test(cast, "open", real_dice=8)
    cast.gm.do("tally", cast.mercedes, skill=cast.skill(SWORD))
    assert moment(cast.player).startswith("Flash of Insight")
    assert "4 tallies spent 3 notches become 4" in moment(cast.player)
    assert moment(cast.other) == ""


def test_plain_dice_show_to_whoever_rolled_them(cast):
    cast.player.do("roll_dice", dice="2d6+1", real_dice=7)
    assert "8 7 on real dice, and +1" in moment(cast.player)
    assert moment(cast.other) == ""


def test_a_result_lasts_minutes_and_an_insight_the_evening(cast, monkeypatch):
    make_test(cast, "open", real_dice=3)
    assert "Critical failure" in moment(cast.player)
    let_pass(monkeypatch, minutes=11)
    assert moment(cast.player).startswith("Flash of Insight")
    let_pass(monkeypatch, hours=3)
    assert moment(cast.player) == ""


def test_without_scripts_carrying_on_is_a_link(cast):
    make_test(cast, "open", real_dice=14)
    seen = re.search(r"seen=(\d+)", cast.player.read("dashboard"))[1]
    assert moment(cast.player, seen=seen) == ""


def test_a_damaged_cookie_hides_nothing(cast):
    make_test(cast, "open", real_dice=8)
    cast.player.client.cookies[f"seen-{cast.player.member.pk}"] = "soon"
    assert "Success" in moment(cast.player)


def test_refusing_a_tally_is_told_in_plain_words(cast):
    cast.player.do("roll", cast.mercedes, cast.skill(SWORD), real_dice=14)
    assert "its tally waits for the GM" in moment(cast.player)
    told = cast.gm.do("dismiss_tally", cast.mercedes, cast.all(HeldTally).get())
    assert told == f"The GM gives Mercedes no tally for the critical in {SWORD}."
