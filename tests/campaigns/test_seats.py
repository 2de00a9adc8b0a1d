"""A player's seat: its link, what stays with it, and the characters that come and go."""

import re

import pytest
from django.test import Client

from campaigns.log.action import Audience, acting
from tests.support.crawling import visit
from transfer.actions.campaigns import create_campaign


@pytest.mark.parametrize("method", ["head", "get"])
def test_a_preview_of_a_link_logs_nothing(cast, method):
    seat, version, chat_app = cast.player.member, cast.version, Client()
    assert getattr(chat_app, method)(seat.link_path, follow=True).status_code == 200
    assert cast.version == version
    assert "has been opened" not in cast.gm.log() + cast.gm.read("player_link", seat)


def test_a_link_is_logged_once_when_its_page_runs(cast):
    assert cast.url("link_opened") in cast.player.read("dashboard")
    cast.player.do("link_opened")
    cast.player.do("link_opened")
    cast.gm.do("link_opened")
    assert cast.gm.log().count("link has been opened") == 1
    assert cast.url("link_opened") not in cast.player.read("dashboard")


def test_the_gm_is_warned_that_private_pages_stay_with_a_seat(cast):
    seat = cast.player.member
    cast.player.do("save_page", title="Diary", text="Mine", audience="private")
    cast.player.do("save_page", title="Rumours", text="Ours", audience="all")
    cast.gm.do("save_page", title="A dream", text="Yours", audience="chosen", readers=[seat])
    warning = "reads its private pages: “A dream”, “Diary”. For a newcomer, add a new player"
    assert warning in cast.gm.read("player_link", seat)
    assert cast.gm.read("players").count(warning) == 1
    assert warning in cast.gm.do("revoke_link", seat)
    assert warning in cast.gm.do("rename_player", seat, name="Newcomer")
    assert "private pages" not in cast.gm.do("revoke_link", cast.other.member) + cast.other.log()


def sheet_shown(player, route="dashboard"):
    return re.search(r"<h1.*?>(.*?)</h1>", player.read(route))[1]


def test_a_player_lands_on_a_character_who_is_in_play(cast):
    cast.gm.do("hurt", cast.mercedes, damage=99)
    assert "You have no character in play" in cast.player.read("dashboard")
    heir = cast.add("Heir", player=cast.player.member, status="draft")
    assert [sheet_shown(cast.player, route) for route in ("dashboard", "gear", "story")] == ["Heir"] * 3
    cast.gm.do("approve", heir)
    assert sheet_shown(cast.player) == "Heir"
    assert "You have no character in play" not in cast.player.read("sheet", cast.mercedes)


def hand_over(cast, character, player):
    form = visit(cast.gm, cast.url("edit_character", character)).form("save_character")
    cast.gm.do("save_character", character, **{**form.values, "player": player.member})


def test_a_history_goes_with_its_character_and_secrets_do_not(cast):
    mercedes, old = cast.mercedes, cast.player.member.pk
    cast.gm.do("money", mercedes, amount="7", way="pay", reason="the ferry")
    cast.gm.do("acquire", mercedes, name="Mace", quantity=1, free=True)
    with acting(cast.gm.member) as action:
        action.tell("herbs", "For the GM alone", about=[mercedes])
        action.tell("herbs", "For the old player alone", Audience(gm=False, player_id=old), about=[mercedes])
        action.tell("herbs", "About two people", Audience(player_id=old), about=[mercedes, cast.jane])
    hand_over(cast, mercedes, cast.other)
    history = cast.other.read("story", mercedes)
    assert "the ferry" in history
    assert "Mace" in history
    assert "GM alone" not in history
    assert "player alone" not in history
    assert "About two people" not in history
    assert cast.player.get("story", mercedes).status_code == 404


def test_a_history_has_the_money_from_before_any_player(cast):
    spare = cast.add("Spare", purse=10)
    cast.gm.do("money", spare, amount="7", way="pay", reason="the ferry")
    hand_over(cast, spare, cast.other)
    assert "the ferry" in cast.other.read("story", spare)


def test_two_campaigns_of_one_name_are_told_apart(cast):
    twin = create_campaign(cast.user, "test").campaign
    listing = cast.gm.client.get("/campaigns/").text
    assert f"no. {twin.pk}<" in listing
    assert f"no. {cast.campaign.pk}<" in listing


def test_the_tv_claims_no_seat_for_drafts(cast):
    """A page whose seat changes reloads itself, and drops the drafts of the campaign's other seats."""
    assert f'data-seat="{cast.gm.member.mark}"' in cast.gm.read("dashboard")
    assert 'data-seat=""' in cast.gm.read("tv")
    assert 'data-seat=""' in cast.tv.read("tv")
