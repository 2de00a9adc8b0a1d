"""A fight is loaded once for all its viewers, and its page is drawn again only where it has changed."""

import pickle
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.live.caching import Cached
from campaigns.log.action import acting
from campaigns.viewer import Viewer
from combat.models import Fight
from combat.queries import loading
from rulebook.melee import Melee
from tests.support.fighting import Battle, foe


@pytest.fixture
def duel(cast):
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Rat")], Mercedes=(0, 0), Rat=(2, 0), Jane=(-4, 0))
    battle.engage("Mercedes Rat")
    battle.advance(2)
    return battle


def tables_read(someone, battle):
    """The game's tables that a request for the fight's page selects from."""
    url = someone.cast.url("fight", battle)
    with CaptureQueriesContext(connection) as queries:
        assert someone.client.get(url).status_code == 200
    return re.findall(r'FROM "((?:combat|characters)_\w+|campaigns_line)"', " ".join(query["sql"] for query in queries))


def count_calls(monkeypatch, owner, name):
    """Returns a list that gains the object at each call of its method."""
    calls = []
    method = getattr(owner, name)

    def counted(self, *args, **kwargs):
        calls.append(self)
        return method(self, *args, **kwargs)

    monkeypatch.setattr(owner, name, counted)
    return calls


def test_a_second_viewer_shares_the_load_and_an_unchanged_page_only_asks_who_may_see_it(cast, duel):
    assert "combat_fighter" in tables_read(cast.gm, duel)
    assert [table for table in tables_read(cast.player, duel) if table.startswith("combat")] == ["combat_fight"]
    assert tables_read(cast.player, duel) == ["combat_fight"]


def test_a_skill_test_draws_only_the_log_again(cast, duel, monkeypatch):
    cast.player.read("fight", duel)
    cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=3)
    worked_out = count_calls(monkeypatch, Cached, "work_out")
    cast.player.read("fight", duel)
    of_the_fight = [function.name for function in worked_out if function.name.startswith("combat")]
    assert of_the_fight == [
        "combat.regions.log",
        "combat.regions._latest_lines",
        "combat.regions.latest",
        "combat.regions.earlier",
    ]


def test_the_snapshot_holds_no_character(cast, duel):
    snapshot = loading.snapshot(Viewer(duel.fight.campaign, cast.gm.member), duel.pk)
    assert b"Character" not in pickle.dumps(snapshot)


def test_a_contest_is_worked_out_once_for_a_card_and_once_for_a_roll(cast, duel, monkeypatch):
    clash = duel.clash("Mercedes")
    contests = count_calls(monkeypatch, Melee, "contest")
    cast.player.read("fight", duel)
    assert len(contests) == 1
    cast.player.do("roll_clash", *clash, real_dice=7)
    assert len(contests) == 2


@pytest.mark.parametrize("route", ["move", "engage", "strike", "leave", "shoot", "check_morale"])
def test_a_player_gives_no_order_to_anothers_fighter(cast, duel, route):
    assert cast.other.post(route, duel, duel["Mercedes"], q=1, r=1, foe=duel["Rat"]).status_code == 403


def test_a_player_neither_sees_the_shots_nor_changes_the_weapon_of_anothers_fighter(cast, duel):
    assert cast.other.get("shoot_panel", duel, duel["Mercedes"]).status_code == 403
    assert cast.other.post("change_weapon", duel, duel["Mercedes"], 999_999).status_code == 403


def test_past_fights_are_paged(cast):
    with acting(cast.gm.member) as action:
        for number in range(31):
            Fight.objects.create(campaign=action.campaign, name=f"Brawl {number}", round=1, over=True)
    assert len(re.findall(r"Brawl \d+", cast.gm.read("fights"))) == 30
    assert re.findall(r"Brawl \d+", cast.gm.read("fights", page=2)) == ["Brawl 0"]
