"""Homes and ties in the campaign file."""

import json

import pytest

from characters.models import Character, Tie
from cities.models import Block, Home
from rulebook.errors import RuleError
from tests.transfer.test_campaign_file_growth import opened, version_1
from transfer.campaign_file import reading
from transfer.campaign_file.world import world_of
from transfer.campaign_file.writing import export


def test_a_new_party_finds_the_homes_and_every_tie_but_those_to_the_old_party(demo):
    tables = world_of(reading.read(export(demo.campaign)).tables)
    assert len(tables[Home]) == demo.all(Home).count()
    assert {tie.words for tie in demo.all(Tie)} - {tie["words"] for tie in tables[Tie]} == {"once commanded"}


def test_a_version_1_campaign_shows_no_npcs_membership_and_can_invent_residents(cast):
    old = opened(cast, version_1())
    judge = old.character("Judge Orsolya")
    [faith] = judge.memberships.all()
    assert faith.name in old.gm.read("about", "character", judge)
    assert faith.name not in old.player.read("about", "character", judge)
    old.gm.do("invent_resident", old.named(Block, "The Eel Market"))
    assert len(old.all(Character).with_stats().latest("pk").track_list) == 2


def test_a_tie_to_nothing_is_refused(demo):
    document = json.loads(export(demo.campaign))
    document["tables"]["characters.tie"][0] |= {"other": None, "faction": None}
    with pytest.raises(RuleError, match="tie"):
        opened(demo, document)
