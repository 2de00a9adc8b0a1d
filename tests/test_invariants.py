"""No undo and no edit reaches a state that play could not."""

import pytest

from campaigns.action import acting
from campaigns.invariants import breaches
from characters.models import Armour, Weapon
from tests.test_people import edited
from tests.test_retainers import hire
from tests.watching import InvariantWatch


def buy(table, thing):
    table.gm.do("acquire", table.mercedes, thing=f"{thing._meta.model_name}-{thing.pk}", quantity=1, amount="1")
    return table.last_event


def ready(table, character, name):
    item = next(item for item in character.items.all() if item.label == name)
    table.gm.do("ready", character, item)


@pytest.mark.parametrize("model", [Weapon, Armour])
def test_a_purchase_is_not_undone_while_the_thing_is_ready(table, model):
    thing = table.all(model).exclude(name="Sword").first()
    bought = buy(table, thing)
    ready(table, table.mercedes, thing.name)
    readied = table.last_event
    table.gm.do("hurt", table.mercedes, damage=1)
    table.gm.do("acquire", table.mercedes, name="Rope", quantity=1)
    assert f"“Mercedes readies: {thing}.”" in table.gm.refused("undo", bought.number)
    table.gm.undo(readied)
    table.gm.undo(bought)
    assert table.mercedes.purse == 100


def test_a_hand_over_is_not_undone_while_the_thing_is_ready(table):
    table.gm.do("hand_over", table.mercedes, table.mercedes.items.get(), quantity=1, other=table.jane)
    handed = table.last_event
    ready(table, table.jane, "Sword")
    assert "Jane readies: Sword" in table.gm.refused("undo", handed.number)


def test_what_was_put_away_and_then_lost_does_not_come_back_to_hand(table):
    sword = table.mercedes.items.get()
    table.gm.do("put_away", table.mercedes, sword)
    put_away = table.last_event
    table.gm.do("hand_over", table.mercedes, sword, quantity=1)
    assert "parts with Sword" in table.gm.refused("undo", put_away.number)


def test_a_fall_is_not_undone_once_roused(table):
    table.gm.do("hurt", table.mercedes, damage=8)
    fell = table.last_event
    table.gm.do("rouse", table.mercedes)
    assert "Mercedes is roused" in table.gm.refused("undo", fell.number)


def test_a_rule_is_not_undone_if_tallies_would_lie_unspent(table):
    table.gm.do("change_setting", "rank_lock", value="on")
    locked = table.last_event
    table.gm.do("set_track", table.jane, table.skill("Sailor"), notches=2, tallies=4)
    assert "Jane's Sailor" in table.gm.refused("undo", locked.number)


def test_a_return_from_retirement_is_not_undone_while_a_test_waits(table):
    table.gm.do("retire", table.jane)
    table.gm.do("approve", table.jane)
    back = table.last_event
    table.gm.do("test", who=[table.jane], skill=table.skill("Sailor"), rank="Novice", how="call")
    assert "asks Jane to test Sailor" in table.gm.refused("undo", back.number)


def test_a_breach_that_was_there_already_blocks_no_undo(table):
    with acting(table.gm.member):
        table.mercedes.items.all().delete()
    assert len(breaches(table.campaign.pk)) == 1
    table.gm.do("hurt", table.mercedes, damage=1)
    hurt = table.last_event
    table.gm.do("money", table.mercedes, amount="1", way="pay")
    table.gm.undo(hurt)
    buy(table, table.named(Weapon, "Sword"))
    assert not breaches(table.campaign.pk)
    table.gm.undo()
    assert table.items("Mercedes") == {}


def test_using_a_thing_up_is_not_undone_into_a_second_stack(table):
    table.gm.do("acquire", table.jane, name="Ropes", quantity=2)
    table.gm.do("hand_over", table.jane, table.jane.items.get(name="Ropes"), quantity=2)
    used = table.last_event
    table.gm.do("acquire", table.jane, name="rope", quantity=1)
    assert "Jane gets rope" in table.gm.refused("undo", used.number)


def test_a_deletion_is_not_undone_once_the_name_is_taken(table):
    table.gm.do("delete_character", table.jane)
    deleted = table.last_event
    table.add("Jane")
    assert "two people would be called Jane" in table.gm.refused("undo", deleted.number)


def test_an_approval_is_not_undone_once_there_are_plans(table):
    tam = table.add("Tam", status="draft")
    table.gm.do("approve", tam)
    approved = table.last_event
    table.gm.do("train", who=[tam], skill=table.skill("Sailor"))
    assert "Tam plans “Train Sailor”" in table.gm.refused("undo", approved.number)


def test_tallies_do_not_come_back_at_the_top(table):
    sword = table.skill("Combatant (Strength)")
    table.gm.do("set_track", table.mercedes, sword, notches=3, tallies=0)
    cleared = table.last_event
    table.gm.do("set_track", table.mercedes, sword, notches=15, tallies=0)
    assert "tallies at the top" in table.gm.refused("undo", cleared.number)


def test_a_maximum_is_not_undone_under_a_rearranged_pyramid(table):
    hydra = table.add("Hydra", is_npc=True, max_injuries=4)
    table.gm.do("save_character", hydra, **edited(table, hydra, max_injuries=5))
    raised = table.last_event
    table.gm.do("reshape", hydra, shape="2, 3")
    assert "rearranges Hydra's pyramid" in table.gm.refused("undo", raised.number)


def test_a_dismissal_is_not_undone_once_the_retainer_is_hidden(table):
    sailor = hire(table, "Sailor")
    table.gm.do("dismiss_retainer", sailor.service)
    dismissed = table.last_event
    table.gm.do("reveal", sailor, hide=1)
    assert "is hidden from the players" in table.gm.refused("undo", dismissed.number)


def test_the_walks_notice_a_breach_in_a_table_that_only_a_subquery_reads(table):
    watch = InvariantWatch(table.campaign)
    assert watch.breaches() == []
    with acting(table.gm.member):
        table.mercedes.items.all().delete()
    assert watch.breaches() == watch.breaches() == ["Mercedes would have “Sword” ready without owning it"]
