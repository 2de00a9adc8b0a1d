"""No undo leaves a bout, a bet or a hand as play could not."""

import pytest

from campaigns.action import acting
from characters.models import Character
from cities.models import CardTable
from combat.models import Bout
from tests.fighting import foe
from tests.test_gambling import card, play, rig


@pytest.fixture
def cards(table):
    table.gm.do("open_table")
    return table.all(CardTable).get()


def stake(table, cards, character, amount):
    table.gm.do("stake", cards, character, amount=amount)
    return table.last_event.number


def test_opening_the_bets_is_not_undone_once_someone_has_bet(table):
    made = card(table, [], [], prepare="on")
    table.gm.do("open_bets", made)
    opened = table.last_event.number
    table.player.do("bet", made, table.mercedes, side="party", amount="5")
    assert "“Mercedes bets 5b" in table.gm.refused("undo", opened)


def test_a_bet_is_not_redone_once_the_bout_is_settled(table):
    made = card(table, [], [])
    table.player.do("bet", made, table.mercedes, side="party", amount="5")
    table.gm.undo()
    undone = table.last_event.number
    table.gm.do("settle_bout", made, winner="party")
    assert "never settled" in table.gm.refused("undo", undone)


def test_a_fight_does_not_go_on_once_its_bout_is_settled(table):
    made = card(table, [table.mercedes], [foe(table, "Ox")])
    table.gm.do("run_bout", made, 0)
    assert "undecided" in table.gm.do("end_fight", table.all(Bout).get().fight)
    ended = table.last_event.number
    table.gm.do("settle_bout", made, winner="party")
    assert "goes to Mercedes" in table.gm.refused("undo", ended)


def test_the_end_of_a_round_is_not_undone_once_someone_has_staked_for_the_next(table, cards, monkeypatch):
    rig(monkeypatch, "10 9  10 8")
    stake(table, cards, table.mercedes, "5")
    play(table.gm, "deal", "stand")
    stood = table.last_event.number
    stake(table, cards, table.jane, "3")
    assert "“Jane stakes 3b.”" in table.gm.refused("undo", stood)


def test_leaving_the_table_is_not_undone_during_a_round(table, cards, monkeypatch):
    rig(monkeypatch, "10 9  10 8")
    stake(table, cards, table.mercedes, "5")
    stake(table, cards, table.jane, "3")
    left = stake(table, cards, table.jane, "0")
    play(table.gm, "deal")
    assert "The cards are dealt" in table.gm.refused("undo", left)


def test_a_raised_stake_is_not_undone_once_it_is_lost(table, cards, monkeypatch):
    rig(monkeypatch, "10 9  A K")
    stake(table, cards, table.mercedes, "5")
    raised = stake(table, cards, table.mercedes, "9")
    play(table.gm, "deal")
    assert "paid for another stake" in table.gm.refused("undo", raised)


def test_nobody_comes_back_to_a_second_seat_or_to_a_full_table(table, cards, monkeypatch):
    monkeypatch.setattr("cities.casino_invariants.MOST_SEATS", 1)
    stake(table, cards, table.mercedes, "5")
    left = stake(table, cards, table.mercedes, "0")
    stake(table, cards, table.jane, "5")
    assert "would seat more than 1" in table.gm.refused("undo", left)
    monkeypatch.setattr("cities.casino_invariants.MOST_SEATS", 8)
    stake(table, cards, table.mercedes, "5")
    with acting(table.gm.member):
        table.all(Character).filter(name="Mercedes").update(purse=100)
    assert "two stakes" in table.gm.refused("undo", left)
