"""Hooks are rows, and files that hold them as the lines of one text still read and write them."""

import json

import pytest

from campaigns.log.action import acting
from cities.models import Block, Hook
from rulebook.errors import RuleError
from tests.support.spreadsheets import load
from tests.transfer.test_campaign_file_growth import opened, version_1
from transfer.campaign_file import reading
from transfer.campaign_file.world import world_of
from transfer.campaign_file.writing import export
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS

HEADER = ["city", "neighborhood", "name", "kind", "hooks", "description"]


@pytest.fixture
def market(cast):
    block = cast.named(Block, "The Eel Market")
    with acting(cast.gm.member):
        block.hooks.update(text="A bell.", revealed=True)
        block.hooks.create(campaign=cast.campaign, text="A key,\n\nand  its lock.", revealed=True)
        block.hooks.create(campaign=cast.campaign, text="A bell.")
    return block


def hooks_of(block):
    return list(block.hooks.values_list("text", "revealed"))


def sheet(hooks, name="The Eel Market"):
    return files.to_csv([HEADER, ["Saltmarket", "Dockside", name, "Market", hooks, ""]])


def test_the_blocks_spreadsheet_has_a_line_for_each_hook_and_comes_back_unchanged(cast, market):
    before = list(cast.all(Hook).values())
    table = exporting.table(cast.campaign, KINDS["blocks"])
    row = next(dict(zip(table[0], row, strict=True)) for row in table if market.name in row)
    assert row["hooks"] == "A bell.\nA key, and its lock.\nA bell."
    assert load(cast, "blocks", files.to_csv(table)) == []
    assert list(cast.all(Hook).values()) == before


def test_an_unchanged_line_stays_revealed_and_a_reworded_one_is_hidden(cast, market):
    before = hooks_of(market)
    [change] = load(cast, "blocks", sheet("A rusty key.\r\n\r\n A bell. "))
    assert all(words in change for words in ("new hook “A rusty key.”", "delete the hook “A key, and its lock.”"))
    assert hooks_of(market) == [("A bell.", True), ("A rusty key.", False)]
    cast.gm.undo()
    assert hooks_of(market) == before


def test_an_empty_cell_deletes_hooks_only_where_it_clears_text(cast, market):
    assert load(cast, "blocks", sheet(""), keep_text=True) == []
    load(cast, "blocks", sheet(""))
    assert hooks_of(market) == []


def test_a_new_block_gets_its_hooks_and_its_words_to_read_aloud(cast):
    load(cast, "blocks", files.to_csv([HEADER, ["Port", "Quay", "The Stalls", "Market", "One\nTwo", "Gulls cry."]]))
    stalls = cast.named(Block, "The Stalls")
    assert (stalls.description, hooks_of(stalls)) == ("Gulls cry.", [("One", False), ("Two", False)])


def test_too_long_a_hook_is_refused(cast):
    with pytest.raises(RuleError, match=r"“hooks”.*longer than 4000"):
        load(cast, "blocks", sheet("x" * 4001))


def test_each_line_in_a_version_1_file_becomes_a_hook(cast):
    document = version_1()
    first, *others = document["tables"]["cities.block"]
    first["hooks"] = " A bell. \r\n\r\nA key.\n"
    for block in others:
        block["hooks"] = ""
    hooks = opened(cast, document).all(Hook).values_list("block__name", "text", "revealed")
    assert list(hooks) == [(first["name"], "A bell.", False), (first["name"], "A key.", False)]


def test_hooks_that_are_no_text_in_a_version_1_file_are_refused():
    document = version_1()
    document["tables"]["cities.block"][0]["hooks"] = 5
    with pytest.raises(RuleError, match="hooks"):
        reading.read(json.dumps(document).encode())


def test_a_new_party_has_learned_of_no_hook(cast, market):
    hooks = world_of(reading.read(export(cast.campaign)).tables)[Hook]
    assert len(hooks) == cast.all(Hook).count()
    assert not any(hook["revealed"] for hook in hooks)
