"""No undo and no edit reaches a state that play could not."""

import pytest

from campaigns.log.action import acting
from campaigns.log.invariants import breaches
from characters.models import Armour, Weapon
from tests.support.building import edited
from tests.support.hiring import hire
from tests.support.watching import InvariantWatch


def buy(cast, thing):
    cast.gm.do("acquire", cast.mercedes, thing=f"{thing._meta.model_name}-{thing.pk}", quantity=1, amount="1")
    return cast.last_event


def ready(cast, character, name):
    item = next(item for item in character.items.all() if item.label == name)
    cast.gm.do("ready", character, item)


@pytest.mark.parametrize("model", [Weapon, Armour])
def test_a_purchase_is_not_undone_while_the_thing_is_ready(cast, model):
    thing = cast.all(model).exclude(name="Sword").first()
    bought = buy(cast, thing)
    ready(cast, cast.mercedes, thing.name)
    readied = cast.last_event
    cast.gm.do("hurt", cast.mercedes, damage=1)
    cast.gm.do("acquire", cast.mercedes, name="Rope", quantity=1)
    assert f"“Mercedes readies: {thing}.”" in cast.gm.refused("undo", bought.number)
    cast.gm.undo(readied)
    cast.gm.undo(bought)
    assert cast.mercedes.purse == 100


def test_a_hand_over_is_not_undone_while_the_thing_is_ready(cast):
    cast.gm.do("hand_over", cast.mercedes, cast.mercedes.items.get(), quantity=1, other=cast.jane)
    handed = cast.last_event
    ready(cast, cast.jane, "Sword")
    assert "Jane readies: Sword" in cast.gm.refused("undo", handed.number)


def test_what_was_put_away_and_then_lost_does_not_come_back_to_hand(cast):
    sword = cast.mercedes.items.get()
    cast.gm.do("put_away", cast.mercedes, sword)
    put_away = cast.last_event
    cast.gm.do("hand_over", cast.mercedes, sword, quantity=1)
    assert "parts with Sword" in cast.gm.refused("undo", put_away.number)


def test_a_fall_is_not_undone_once_roused(cast):
    cast.gm.do("hurt", cast.mercedes, damage=8)
    fell = cast.last_event
    cast.gm.do("rouse", cast.mercedes)
    assert "Mercedes is roused" in cast.gm.refused("undo", fell.number)


def test_a_rule_is_not_undone_if_tallies_would_lie_unspent(cast):
    cast.gm.do("change_setting", "rank_lock", value="on")
    locked = cast.last_event
    cast.gm.do("set_track", cast.jane, cast.skill("Sailor"), notches=2, tallies=4)
    assert "Jane's Sailor" in cast.gm.refused("undo", locked.number)


def test_a_return_from_retirement_is_not_undone_while_a_test_waits(cast):
    cast.gm.do("retire", cast.jane)
    cast.gm.do("approve", cast.jane)
    back = cast.last_event
    cast.gm.do("test", who=[cast.jane], skill=cast.skill("Sailor"), rank="Novice", how="call")
    assert "asks Jane to test Sailor" in cast.gm.refused("undo", back.number)


def test_a_breach_that_was_there_already_blocks_no_undo(cast):
    with acting(cast.gm.member):
        cast.mercedes.items.all().delete()
    assert len(breaches(cast.campaign.pk)) == 1
    cast.gm.do("hurt", cast.mercedes, damage=1)
    hurt = cast.last_event
    cast.gm.do("money", cast.mercedes, amount="1", way="pay")
    cast.gm.undo(hurt)
    buy(cast, cast.named(Weapon, "Sword"))
    assert not breaches(cast.campaign.pk)
    cast.gm.undo()
    assert cast.items("Mercedes") == {}


def test_using_a_thing_up_is_not_undone_into_a_second_stack(cast):
    cast.gm.do("acquire", cast.jane, name="Ropes", quantity=2)
    cast.gm.do("hand_over", cast.jane, cast.jane.items.get(name="Ropes"), quantity=2)
    used = cast.last_event
    cast.gm.do("acquire", cast.jane, name="rope", quantity=1)
    assert "Jane gets rope" in cast.gm.refused("undo", used.number)


def test_a_deletion_is_not_undone_once_the_name_is_taken(cast):
    cast.gm.do("delete_character", cast.jane)
    deleted = cast.last_event
    cast.add("Jane")
    assert "two people would be called Jane" in cast.gm.refused("undo", deleted.number)


def test_an_approval_is_not_undone_once_there_are_plans(cast):
    tam = cast.add("Tam", status="draft")
    cast.gm.do("approve", tam)
    approved = cast.last_event
    cast.gm.do("train", who=[tam], skill=cast.skill("Sailor"))
    assert "Tam plans “Train Sailor”" in cast.gm.refused("undo", approved.number)


def test_tallies_do_not_come_back_at_the_top(cast):
    sword = cast.skill("Combatant (Strength)")
    cast.gm.do("set_track", cast.mercedes, sword, notches=3, tallies=0)
    cleared = cast.last_event
    cast.gm.do("set_track", cast.mercedes, sword, notches=15, tallies=0)
    assert "tallies at the top" in cast.gm.refused("undo", cleared.number)


def test_a_maximum_is_not_undone_under_a_rearranged_pyramid(cast):
    hydra = cast.add("Hydra", is_npc=True, max_injuries=4)
    cast.gm.do("save_character", hydra, **edited(cast, hydra, max_injuries=5))
    raised = cast.last_event
    cast.gm.do("reshape", hydra, shape="2, 3")
    assert "rearranges Hydra's pyramid" in cast.gm.refused("undo", raised.number)


def test_a_dismissal_is_not_undone_once_the_retainer_is_hidden(cast):
    sailor = hire(cast, "Sailor")
    cast.gm.do("dismiss_retainer", sailor.service)
    dismissed = cast.last_event
    cast.gm.do("reveal", sailor, hide=1)
    assert "is hidden from the players" in cast.gm.refused("undo", dismissed.number)


def test_the_walks_notice_a_breach_in_a_table_that_only_a_subquery_reads(cast):
    watch = InvariantWatch(cast.campaign)
    assert watch.breaches() == []
    with acting(cast.gm.member):
        cast.mercedes.items.all().delete()
    assert watch.breaches() == watch.breaches() == ["Mercedes would have “Sword” ready without owning it"]
