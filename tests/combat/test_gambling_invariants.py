"""No undo leaves a bout, a bet or a hand as play could not."""

import pytest

from campaigns.log.action import acting
from characters.models import Character
from cities.models import CardTable
from combat.models import Bout
from tests.support.fighting import foe
from tests.support.gambling import card, play, rig


@pytest.fixture
def cards(cast):
    cast.gm.do("open_table")
    return cast.all(CardTable).get()


def stake(cast, cards, character, amount):
    cast.gm.do("stake", cards, character, amount=amount)
    return cast.last_event.number


def test_opening_the_bets_is_not_undone_once_someone_has_bet(cast):
    made = card(cast, [], [], prepare="on")
    cast.gm.do("open_bets", made)
    opened = cast.last_event.number
    cast.player.do("bet", made, cast.mercedes, side="party", amount="5")
    assert "“Mercedes bets 5b" in cast.gm.refused("undo", opened)


def test_a_bet_is_not_redone_once_the_bout_is_settled(cast):
    made = card(cast, [], [])
    cast.player.do("bet", made, cast.mercedes, side="party", amount="5")
    cast.gm.undo()
    undone = cast.last_event.number
    cast.gm.do("settle_bout", made, winner="party")
    assert "never settled" in cast.gm.refused("undo", undone)


def test_a_fight_does_not_go_on_once_its_bout_is_settled(cast):
    made = card(cast, [cast.mercedes], [foe(cast, "Ox")])
    cast.gm.do("run_bout", made, 0)
    assert "undecided" in cast.gm.do("end_fight", cast.all(Bout).get().fight)
    ended = cast.last_event.number
    cast.gm.do("settle_bout", made, winner="party")
    assert "goes to Mercedes" in cast.gm.refused("undo", ended)


def test_the_end_of_a_round_is_not_undone_once_someone_has_staked_for_the_next(cast, cards, monkeypatch):
    rig(monkeypatch, "10 9  10 8")
    stake(cast, cards, cast.mercedes, "5")
    play(cast.gm, "deal", "stand")
    stood = cast.last_event.number
    stake(cast, cards, cast.jane, "3")
    assert "“Jane stakes 3b.”" in cast.gm.refused("undo", stood)


def test_leaving_the_table_is_not_undone_during_a_round(cast, cards, monkeypatch):
    rig(monkeypatch, "10 9  10 8")
    stake(cast, cards, cast.mercedes, "5")
    stake(cast, cards, cast.jane, "3")
    left = stake(cast, cards, cast.jane, "0")
    play(cast.gm, "deal")
    assert "The cards are dealt" in cast.gm.refused("undo", left)


def test_a_raised_stake_is_not_undone_once_it_is_lost(cast, cards, monkeypatch):
    rig(monkeypatch, "10 9  A K")
    stake(cast, cards, cast.mercedes, "5")
    raised = stake(cast, cards, cast.mercedes, "9")
    play(cast.gm, "deal")
    assert "paid for another stake" in cast.gm.refused("undo", raised)


def test_nobody_comes_back_to_a_second_seat_or_to_a_full_table(cast, cards, monkeypatch):
    monkeypatch.setattr("cities.invariants.casino.MOST_SEATS", 1)
    stake(cast, cards, cast.mercedes, "5")
    left = stake(cast, cards, cast.mercedes, "0")
    stake(cast, cards, cast.jane, "5")
    assert "would seat more than 1" in cast.gm.refused("undo", left)
    monkeypatch.setattr("cities.invariants.casino.MOST_SEATS", 8)
    stake(cast, cards, cast.mercedes, "5")
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Mercedes").update(purse=100)
    assert "two stakes" in cast.gm.refused("undo", left)
