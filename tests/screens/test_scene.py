"""The block that the party is in, on the Table, phones and the TV."""

import pytest

from campaigns.log.action import acting
from characters.models import Character
from cities.models import Block, Home, Hook
from tests.support.conditions import put_on
from tests.support.crawling import text, visit
from tests.support.hiring import hire

ALOUD = "Lanterns swing over wet cobbles."
HOOK = "Letters travel inside eels."


@pytest.fixture
def market(cast):
    block = cast.named(Block, "The Eel Market")
    brill = cast.add("Mother Brill", is_npc=True, calling="Fishwife")
    vesk = cast.add("Captain Vesk", is_npc=True, hidden=True)
    with acting(cast.gm.member):
        aloud = f"{ALOUD} %%A spy watches.%% Ask for [[Captain Vesk]]."
        cast.all(Block).filter(pk=block.pk).update(description=aloud, gm_notes="The scales are false.")
        Hook.objects.create(campaign=cast.campaign, block=block, text=HOOK)
        for person in (brill, vesk):
            Home.objects.create(campaign=cast.campaign, character=person, block=block)
    return block


def public_screens(cast):
    return [cast.player.read("dashboard"), cast.tv.read("tv")]


def test_the_table_shows_both_sides_and_phones_and_the_tv_only_one(cast, market):
    public = [ALOUD, "Mother Brill", "Fishwife", "Rope"]
    secret = ["A spy watches", "Captain Vesk", HOOK, "The scales are false"]
    assert not any(ALOUD in shown for shown in public_screens(cast))
    cast.gm.do("enter_block", market)
    table = cast.gm.read("dashboard")
    assert [words for words in public + secret if words not in table] == []
    for shown in public_screens(cast):
        assert [words for words in public + secret if words in shown] == public


def test_a_revealed_hook_reaches_the_screens_until_it_is_undone(cast, market):
    cast.gm.do("enter_block", market)
    public_screens(cast)
    cast.gm.do("reveal_hook", cast.all(Hook).get(text=HOOK))
    assert all("have learned" in shown and HOOK in shown for shown in public_screens(cast))
    cast.gm.undo()
    assert not any("have learned" in shown for shown in public_screens(cast))


def test_each_phone_follows_its_own_character_and_the_table_the_most(cast, market):
    cast.add("Kenji")
    cast.gm.do("enter_block", market)
    inn = cast.named(Block, "The Wet Dog")
    cast.gm.do("move_party", who=[cast.mercedes], block=inn)
    assert ALOUD not in cast.player.read("dashboard")
    table = visit(cast.gm, cast.url("dashboard"))
    assert ALOUD in cast.gm.read("dashboard")
    assert "Mercedes: The Wet Dog" in " ".join(text(cast.gm.read("dashboard")).split())
    assert cast.url("about", "block", inn) in table.links


def test_the_dead_do_not_keep_the_table_where_they_fell(cast, market):
    kenji = cast.add("Kenji")
    cast.gm.do("enter_block", market)
    for character in (kenji, cast.jane):
        cast.gm.do("hurt", character, damage=99)
    cast.gm.do("enter_block", cast.named(Block, "The Wet Dog"))
    assert ALOUD not in cast.gm.read("dashboard")


def test_a_retainer_hired_in_the_block_is_there_too(cast, market):
    cast.gm.do("enter_block", market)
    sailor = hire(cast, "Sailor")
    assert ALOUD in cast.player.read("sheet", sailor)


def test_the_table_tags_the_conditions_of_residents_and_retainers(cast, market):
    cast.gm.do("enter_block", market)
    porter = hire(cast, "Sailor")
    cast.gm.read("dashboard")
    put_on(cast, "Drunk", cast.named(Character, "Mother Brill"))
    put_on(cast, "Cursed", cast.named(Character, "Captain Vesk"))
    put_on(cast, "Sickened", porter)
    table = cast.gm.read("dashboard")
    assert [name for name in ("Drunk", "Cursed", "Sickened") if f'title="{name} · ' not in table] == []
    assert not any("Cursed" in shown for shown in public_screens(cast))


def test_the_people_of_the_scene_are_offered_a_condition_however_many_came_since(cast, market):
    cast.gm.do("enter_block", market)
    for number in range(13):
        cast.add(f"Extra {number}", is_npc=True)
    offered = text(cast.gm.read("conditions_panel")).partition("On whom")[2]
    assert offered.index("Mercedes") < offered.index("Mother Brill") < offered.index("Extra 1")
