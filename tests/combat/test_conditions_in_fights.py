"""Conditions in clashes, shots, moves and bouts, and how they run out there."""

import pytest

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from combat.models import Blow, Shot
from combat.queries import pyramids
from combat.queries.bout_state import BoutState
from rulebook.battle import movement
from rulebook.clash import Side
from tests.support.afflicting import borne, put_on, terms_told
from tests.support.crawling import text
from tests.support.fighting import Battle, foe, griffon
from tests.support.gambling import card

SECRET = "the GM's modifier"


def duel(cast, **foes_values):
    """Mercedes has 1d6+2d4 +4, needs 12, and deals 3."""
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox", **foes_values)])
    battle.engage("Mercedes Ox")
    return battle


def test_only_the_roller_and_the_foe_who_sets_the_dv_count(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat", notches=0)])
    battle.engage("Mercedes Ox", "Mercedes Rat")
    put_on(cast, "Mercedes", "Drunk")
    put_on(cast, "Ox", "Prone", lasts="roll")
    put_on(cast, "Rat", "Inspired")
    assert "needs 11" in text(cast.player.read("fight", battle))  # 10, and a tie goes to the foes.
    assert "11 against 10, and wins" in battle.roll("Mercedes", 7)
    assert terms_told(cast.player)[-2:] == [("opponent: Prone", -3), ("Drunk", 1)]
    assert (borne(cast, "Ox"), borne(cast, "Rat")) == ([], ["Inspired"])


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_secret_condition_or_a_hidden_foes_is_named_only_to_the_gm(cast, is_hidden):
    battle = duel(cast, hidden=is_hidden)
    put_on(cast, "Ox", "Ensorcelled", secret=not is_hidden, minor=2, dr=1, lasts="fight")
    assert "opponent: Ensorcelled (secret)" in cast.gm.read("fight", battle)
    seen = cast.player.read("fight", battle)
    assert "2 easier the GM&#39;s modifier" in text(seen)
    assert "takes 2" in text(seen)
    assert "takes 2 damage" in battle.roll("Ox", 6)
    assert [value for label, value in terms_told(cast.player) if label == SECRET] == [-2, -1]
    assert ("Ensorcelled (secret)", -1) in terms_told(cast.gm)
    cast.gm.do("end_fight", battle)
    assert "Ensorcelled" not in seen + cast.player.read("log") + cast.tv.read("tv")


def test_a_shot_counts_both_and_spends_only_what_it_touches(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Archer", "Bow")])
    put_on(cast, "Archer", "Inspired")
    put_on(cast, "Mercedes", "Warded", lasts="roll")
    put_on(cast, "Mercedes", "Enraged", lasts="roll")
    cast.gm.do("shoot", battle, battle["Archer"], aim=battle["Mercedes"])
    assert "needs 15" in text(cast.player.read("fight", battle))
    told = cast.player.do("defend", battle, cast.all(Shot).get(), real_dice=10)
    assert "14 against 15, and is hit. Archer hits Mercedes, who takes 2 damage" in told
    assert (borne(cast, "Archer"), borne(cast, "Mercedes")) == ([], ["Enraged"])


def test_a_pyramids_dvs_and_the_shaded_hexes_follow_conditions(cast):
    battle = Battle(cast, [cast.mercedes], [griffon(cast)], Mercedes=(-9, 0), Griffon=(9, 0))

    def figures():
        steps = movement.options(battle.state, battle["Mercedes"]).steps
        return [row.dv for row in pyramids.rows(battle.state, battle["Griffon"])], max(steps.values())

    dvs, speed = figures()
    put_on(cast, "Griffon", "Drunk")
    put_on(cast, "Mercedes", "Slowed")
    assert figures() == ([dv - 1 for dv in dvs], speed - 2)


def test_blows_that_stop_at_unconscious_do_so_even_when_placed_later(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat")])
    battle.engage("Mercedes Ox", "Mercedes Rat")
    put_on(cast, "Mercedes", "Restrained", lasts="roll", damage=6, knocks_out=True)
    assert "takes 4 and falls unconscious" in text(cast.gm.read("fight", battle))
    battle.roll("Mercedes", 13)
    assert borne(cast, "Mercedes") == []
    blow = cast.all(Blow).first()
    assert "4 damage and 2 injuries, and falls unconscious" in cast.gm.do("place_hit", battle, blow.hit, blow=blow)
    assert terms_told(cast.player) == [
        ("Sword", 3),
        ("Restrained", 6),
        ("Restrained: the blow stops at unconscious", -5),
    ]


def test_rounds_run_out_at_a_rounds_end_and_the_rest_with_the_fight(cast):
    for name in ("Blinded", "Frightened", "Warded", "Drunk"):
        put_on(cast, "Mercedes", name)
    battle = duel(cast)
    assert "no longer" not in battle.advance()
    assert "Mercedes is no longer Blinded" in battle.advance()
    assert "Mercedes is no longer Blinded" in cast.player.read("fight", battle)
    cast.gm.do("end_fight", battle)
    assert borne(cast, "Mercedes") == ["Drunk"]
    cast.gm.undo()
    assert borne(cast, "Mercedes") == ["Frightened", "Warded", "Drunk"]
    cast.gm.do("remove_fighter", battle, battle["Mercedes"])
    assert borne(cast, "Mercedes") == ["Drunk"]


def test_the_fights_end_tells_nothing_of_someone_who_lurked_in_it(cast):
    battle = Battle(cast, [cast.mercedes], [foe(cast, "Ox"), foe(cast, "Rat")])
    with acting(cast.gm.member):
        battle.fight.fighters.filter(character__name="Rat").update(hidden=True)
    put_on(cast, "Rat", "Warded")
    assert "Rat is no longer Warded" in cast.gm.do("end_fight", battle)
    assert "Warded" not in cast.player.log()


def test_a_bout_counts_conditions_and_its_bookmaker_does_not(cast):
    bout = card(cast, [foe(cast, "Ox")], [foe(cast, "Rat")])

    def state():
        return BoutState(Viewer(cast.campaign, cast.gm.member), bout)

    number = state().number(Side.PARTY)
    put_on(cast, "Rat", "Inspired")
    assert state().true_chance().of_the_first == pytest.approx(0.5)
    assert "leaves out what may run out first: Inspired on Rat" in text(cast.gm.read("bout", bout))
    put_on(cast, "Ox", "Cursed", lasts="fight")
    put_on(cast, "Ox", "Prone")
    assert state().true_chance().of_the_first < 0.3
    assert state().number(Side.PARTY) == number
    assert "10 against 2: Rat hits Ox" in cast.gm.do("run_bout", bout, 0, real_dice=7, rival_dice=7)
    assert terms_told(cast.player) == [("Prone", 3), ("opponent: Inspired", 3), (SECRET, 2)]
    assert (borne(cast, "Ox"), borne(cast, "Rat")) == (["Cursed"], [])
    cast.gm.do("settle_bout", bout, winner="foes")
    assert borne(cast, "Ox") == []
