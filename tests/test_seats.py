"""A player's seat: its link, what stays with it, and the characters that come and go."""

import re

import pytest
from django.test import Client

from campaigns.action import Audience, acting
from play.actions.founding import found
from tests.crawling import visit


@pytest.mark.parametrize("method", ["head", "get"])
def test_a_preview_of_a_link_logs_nothing(table, method):
    seat, version, chat_app = table.player.member, table.version, Client()
    assert getattr(chat_app, method)(seat.link_path, follow=True).status_code == 200
    assert table.version == version
    assert "has been opened" not in table.gm.log() + table.gm.read("player_link", seat)


def test_a_link_is_logged_once_when_its_page_runs(table):
    assert table.url("link_opened") in table.player.read("table")
    table.player.do("link_opened")
    table.player.do("link_opened")
    table.gm.do("link_opened")
    assert table.gm.log().count("link has been opened") == 1
    assert table.url("link_opened") not in table.player.read("table")


def test_the_gm_is_warned_that_private_pages_stay_with_a_seat(table):
    seat = table.player.member
    table.player.do("save_page", title="Diary", text="Mine", audience="private")
    table.player.do("save_page", title="Rumours", text="Ours", audience="all")
    table.gm.do("save_page", title="A dream", text="Yours", audience="chosen", readers=[seat])
    warning = "reads its private pages: “A dream”, “Diary”. For a newcomer, add a new player"
    assert warning in table.gm.read("player_link", seat)
    assert table.gm.read("players").count(warning) == 1
    assert warning in table.gm.do("revoke_link", seat)
    assert warning in table.gm.do("rename_player", seat, name="Newcomer")
    assert "private pages" not in table.gm.do("revoke_link", table.other.member) + table.other.log()


def sheet_shown(player, route="table"):
    return re.search(r"<h1>(.*?)</h1>", player.read(route))[1]


def test_a_player_lands_on_a_character_who_is_in_play(table):
    table.gm.do("hurt", table.mercedes, damage=99)
    assert "You have no character in play" in table.player.read("table")
    heir = table.add("Heir", player=table.player.member, status="draft")
    assert [sheet_shown(table.player, route) for route in ("table", "gear", "story")] == ["Heir"] * 3
    table.gm.do("approve", heir)
    assert sheet_shown(table.player) == "Heir"
    assert "You have no character in play" not in table.player.read("sheet", table.mercedes)


def hand_over(table, character, player):
    form = visit(table.gm, table.url("edit_character", character)).form("save_character")
    table.gm.do("save_character", character, **{**form.values, "player": player.member})


def test_a_history_goes_with_its_character_and_secrets_do_not(table):
    mercedes, old = table.mercedes, table.player.member.pk
    table.gm.do("money", mercedes, amount="7", way="pay", reason="the ferry")
    table.gm.do("acquire", mercedes, name="Mace", quantity=1, free=True)
    with acting(table.gm.member) as action:
        action.tell("herbs", "For the GM alone", about=[mercedes])
        action.tell("herbs", "For the old player alone", Audience(gm=False, player_id=old), about=[mercedes])
        action.tell("herbs", "About two people", Audience(player_id=old), about=[mercedes, table.jane])
    hand_over(table, mercedes, table.other)
    history = table.other.read("story", mercedes)
    assert "the ferry" in history
    assert "Mace" in history
    assert "alone" not in history
    assert "About two people" not in history
    assert table.player.get("story", mercedes).status_code == 404


def test_a_history_has_the_money_from_before_any_player(table):
    spare = table.add("Spare", purse=10)
    table.gm.do("money", spare, amount="7", way="pay", reason="the ferry")
    hand_over(table, spare, table.other)
    assert "the ferry" in table.other.read("story", spare)


def test_two_campaigns_of_one_name_are_told_apart(table):
    twin = found(table.user, "test").campaign
    listing = table.gm.client.get("/campaigns/").text
    assert f"no. {twin.pk}<" in listing
    assert f"no. {table.campaign.pk}<" in listing


def test_the_tv_claims_no_seat_for_drafts(table):
    """A page whose seat changes reloads itself, and drops the drafts of the campaign's other seats."""
    assert f'data-seat="{table.gm.member.mark}"' in table.gm.read("table")
    assert 'data-seat=""' in table.gm.read("tv")
    assert 'data-seat=""' in table.tv.read("tv")
