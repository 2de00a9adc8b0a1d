"""Hooks are added, edited, and revealed one by one."""

import pytest

from cities.models import Block
from tests.support.cast import snapshot
from tests.support.crawling import text


@pytest.fixture
def market(cast):
    block = cast.named(Block, "The Eel Market")
    cast.gm.do("reveal_place", "block", block)
    return block


def add(cast, block, words):
    cast.gm.do("add_hook", block, text=words)
    return block.hooks.last()


def page_of(someone, block):
    return someone.read("city", block.neighborhood.city, block=block.pk)


def test_a_player_reads_a_hook_only_while_it_is_revealed(cast, market):
    hook = add(cast, market, "A **bell** rings under water.")
    assert "under water" not in page_of(cast.player, market) + cast.player.log()
    assert "Eel Market" not in cast.player.read("search", q="rings under")
    cast.gm.do("reveal_hook", hook)
    page = page_of(cast.player, market)
    assert "<strong>bell</strong>" in page
    assert "letters inside eels" not in page
    assert "The party learns, at The Eel Market: A bell rings under water." in cast.player.log()
    assert "revealed already" in cast.gm.refused("reveal_hook", hook)
    cast.gm.do("hide_hook", hook)
    assert "under water" not in page_of(cast.player, market)
    assert "hidden already" in cast.gm.refused("hide_hook", hook)


def test_revealing_tells_no_secret_passage_and_no_hidden_name(cast, market):
    cast.add("Vesk", is_npc=True, hidden=True)
    hook = add(cast, market, "[[Vesk]] pays [[Jane]] in [[Collegium]]. %%With false coin.%%\n\n:::secret\nA spy.\n:::")
    cast.gm.do("reveal_hook", hook)
    assert "(unknown) pays Jane in (unknown)." in cast.player.log()
    seen = cast.player.log() + page_of(cast.player, market) + cast.player.read("search", q="pays")
    assert [secret for secret in ("Vesk", "Collegium", "false coin", "A spy") if secret in seen] == []


def test_a_hook_of_a_hidden_block_is_told_without_the_block(cast):
    mask = cast.named(Block, "The Gilded Mask")
    assert cast.gm.do("reveal_hook", mask.hooks.get()).startswith("The party learns: The new play")
    assert "The new play" in cast.player.log()
    assert "Gilded" not in cast.player.read("log") + cast.player.read("search", q="new play")
    assert not cast.named(Block, "The Gilded Mask").is_known


def test_a_hook_that_is_all_secret_is_not_revealed(cast, market):
    assert "would read nothing" in cast.gm.refused("reveal_hook", add(cast, market, "%%A spy.%%"))


def test_a_hook_is_edited_in_place_and_is_never_empty(cast, market):
    hook = add(cast, market, "A bell.")
    cast.gm.do("save_text", "hook", hook, "text", was="A bell.", text="Two bells.")
    assert "Two bells." in text(page_of(cast.gm, market))
    assert "Write the hook first" in cast.gm.refused("add_hook", market, text=" \n")
    assert "4000" in cast.gm.refused("add_hook", market, text="x" * 4001)


def test_a_deleted_hook_comes_back_as_it_was(cast, market):
    hook = market.hooks.get()
    cast.gm.do("reveal_hook", hook)
    before = snapshot()
    cast.gm.do("delete_hook", hook)
    assert "letters inside eels" not in page_of(cast.player, market)
    cast.gm.undo()
    assert snapshot() == before
