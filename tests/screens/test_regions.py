"""A region is drawn again only when something that it reads has changed, and is sent only when it differs."""

import gzip
import re

import pytest
from django.core.cache import cache

from campaigns.live.caching import cached
from campaigns.live.tokens import own_rows, own_rows_but_for_damage, rows, rows_but_for_damage
from campaigns.log.action import EVERYONE, Audience, acting, previewing
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.actions import health
from characters.models import Character, Item, Skill
from screens.regions import lately
from tests.support.crawling import text
from tests.support.regions import OpenPage, noting_work


def fresh_viewer(cast, someone):
    return Viewer(Campaign.objects.get(pk=cast.campaign.pk), someone.member)


def test_a_page_that_has_not_changed_is_neither_drawn_nor_sent(demo, monkeypatch):
    pages = [OpenPage(someone, demo.url("dashboard")) for someone in (demo.gm, demo.player)]
    pages.append(OpenPage(demo.gm, demo.url("tv")))
    with noting_work(monkeypatch) as worked:
        assert [page.refresh() for page in pages] == ["", "", ""]
    assert worked == []


def test_a_roll_draws_and_sends_only_the_log(cast, monkeypatch):
    phone = OpenPage(cast.player, cast.url("dashboard"))
    cast.gm.do("roll_dice", dice="1d6", real_dice=4)
    with noting_work(monkeypatch) as worked:
        sent = phone.refresh()
    assert set(worked) == {"_lately_for_all", "_marks", "_own_latest"}
    assert text(sent).startswith("Lately")
    assert "The GM rolls 1d6: 4." in sent


def test_a_wound_leaves_the_other_players_sheet_alone(cast, monkeypatch):
    wounded, other = (OpenPage(someone, cast.url("dashboard")) for someone in (cast.player, cast.other))
    cast.gm.do("hurt", cast.mercedes, damage=1)
    with noting_work(monkeypatch) as worked:
        other.refresh()
    assert set(worked) == {"waiting_on_player", "under_way", "_lately_for_all", "_marks", "_own_latest"}
    assert "Health 3 of 4" in wounded.refresh()


def test_a_wound_redraws_its_sheet_and_reads_only_the_character_again(cast, monkeypatch):
    phone = OpenPage(cast.player, cast.url("dashboard"))
    cast.gm.do("hurt", cast.mercedes, damage=1)
    with noting_work(monkeypatch) as worked:
        phone.refresh()
    assert {"characters_with_stats", "skills", "life", "for_print"} <= set(worked)
    assert not {"abilities_of", "careers", "factions", "fighting_styles", "items", "calls_by_skill"} & set(worked)


def test_own_rows_are_read_again_only_if_both_their_character_and_their_table_have_changed(cast):
    reads = []

    @cached(own_rows(Item))
    def names(viewer, pk):
        reads.append(pk)
        return list(Item.objects.filter(owner=pk, name__startswith="Fine").values_list("name", flat=True))

    def give(character, name):
        with acting(cast.gm.member) as action:
            Item.objects.create(campaign=action.campaign, owner=character, name=name)

    def look():
        return names(fresh_viewer(cast, cast.gm), cast.mercedes.pk), len(reads)

    stranger = cast.add("Stranger", {})
    assert look() == ([], 1)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    assert look() == ([], 1)
    give(cast.mercedes, "Fine rope")
    assert look() == (["Fine rope"], 2)
    give(stranger, "Fine hat")
    assert look() == (["Fine rope"], 2)


def test_phones_share_their_latest_lines_unless_one_is_for_a_player_alone(cast, monkeypatch):
    phones = [OpenPage(someone, cast.url("dashboard")) for someone in (cast.player, cast.other)]
    cast.gm.do("roll_dice", dice="1d6", real_dice=4)
    with noting_work(monkeypatch) as worked:
        assert ["The GM rolls 1d6: 4." in phone.refresh() for phone in phones] == [True, True]
    assert [name for name in worked if "lately" in name] == ["_lately_for_all"]

    with acting(cast.gm.member) as action:
        action.tell("roll", "A whisper.", Audience(player_id=cast.player.member.pk))
    assert ["A whisper." in phone.refresh() for phone in phones] == [True, False]


@pytest.mark.parametrize("audiences", ["AP", "AAAAAPAAAA", "AAAAAAPAAAAA", "AAAAAAAPAAAAAA", "AAAAAA" + "P" * 12])
def test_the_shared_lines_are_those_that_each_player_would_be_drawn_alone(cast, audiences):
    """Oldest first, A is a line for all and P is one for a player."""
    for number, letter in enumerate(audiences):
        with acting(cast.gm.member) as action:
            to = EVERYONE if letter == "A" else Audience(player_id=cast.player.member.pk)
            action.tell("roll", f"Line {number}.", to)
    for someone in (cast.player, cast.other):
        viewer = fresh_viewer(cast, someone)
        assert lately.lately(viewer) == lately._lately_for_one(viewer)


def test_a_players_result_is_loaded_once_while_others_act(cast, monkeypatch):
    cast.player.do("roll", cast.mercedes, cast.skill("Sailor"), real_dice=3)
    phone = OpenPage(cast.player, cast.url("dashboard"))
    cast.gm.do("hurt", cast.jane, damage=1)
    with noting_work(monkeypatch) as worked:
        phone.refresh()
    assert "own-moment" in phone.html
    assert not {"moment_of", "_moment"} & set(worked)


def test_damage_alone_leaves_lists_of_names_as_they_are(cast, monkeypatch):
    laptop = OpenPage(cast.gm, cast.url("dashboard"))
    cast.gm.do("hurt", cast.mercedes, damage=1)
    with noting_work(monkeypatch) as worked:
        laptop.refresh()
    assert "members" in worked
    assert not {"wages", "_drafts", "_proposed_plans"} & set(worked)


def test_a_character_who_changes_hands_with_a_wound_leaves_the_front_page(cast):
    assert f"characters/{cast.mercedes.pk}/" in cast.player.read("dashboard")
    assert f"characters/{cast.mercedes.pk}/" not in cast.other.read("dashboard")
    with acting(cast.gm.member):
        Character.objects.filter(pk=cast.mercedes.pk).update(damage=1, player=cast.other.member)
    assert f"characters/{cast.mercedes.pk}/" not in cast.player.read("dashboard")
    assert f"characters/{cast.mercedes.pk}/" in cast.other.read("dashboard")


@pytest.mark.parametrize("route", ["dashboard", "gear", "story", "log", "journal", "people", "fights", "tv"])
def test_a_secret_action_sends_a_player_no_content(demo, route):
    phone = OpenPage(demo.player, demo.url(route))
    demo.gm.do("roll_dice", dice="1d6", secret="on")
    demo.gm.do("gm_notes", demo.mercedes, text="She is followed.", was=demo.mercedes.gm_notes)
    demo.gm.do("save_page", title="Plot", text="Nobody knows.", audience="private")
    assert phone.refresh() == ""


def test_a_panel_is_one_region(cast):
    headers = {"HX-Request": "true", "X-Held-Regions": "none"}
    first = cast.player.client.get(cast.url("dice_panel"), headers=headers).json()
    assert len(first["order"]) == 1
    headers["X-Held-Regions"] = first["order"][0]
    assert cast.player.client.get(cast.url("dice_panel"), headers=headers).status_code == 204


def test_an_actions_reply_brings_the_actors_regions(cast):
    laptop = OpenPage(cast.gm, cast.url("dashboard"))
    reply = laptop.act(cast.url("hurt", cast.mercedes), damage=1, key="once")
    assert "Mercedes takes 1 damage" in reply["toast"]
    assert reply["page"]["version"] == cast.version
    assert "Health 3 of 4" in laptop.html
    assert laptop.refresh() == ""


@pytest.mark.parametrize("page", ["players/", "nowhere/", "campaign/export/", "dice/roll/", "live/", "../0/"])
def test_a_reply_brings_no_page_that_the_actor_could_not_refresh(cast, page):
    phone = OpenPage(cast.player, cast.url("dashboard"))
    phone.url += page
    before = cast.version
    assert phone.act(cast.url("roll_dice"), dice="1d6")["page"] is None
    assert cast.version == before + 1


def test_who_may_see_a_page_is_never_cached(cast):
    phone = OpenPage(cast.player, cast.url("sheet", cast.mercedes))
    tokens = Campaign.objects.get(pk=cast.campaign.pk).tokens
    with acting(cast.gm.member):
        Character.objects.filter(pk=cast.mercedes.pk).update(player=cast.other.member)
    Campaign.objects.filter(pk=cast.campaign.pk).update(tokens=tokens)
    assert cast.player.client.get(phone.url, headers=phone.headers).status_code == 404


def test_view_as_shares_no_region_with_the_player(cast):
    cast.player.read("dashboard")
    watched = cast.gm.client.get(f"{cast.url('dashboard')}as/{cast.player.member.pk}/").text
    assert '<fieldset class="read-only" disabled>' in watched
    assert "read-only" not in cast.player.read("dashboard")


def test_a_preview_leaves_nothing_in_the_cache(cast):
    with previewing(cast.gm.member) as action:
        health.hurt(action, cast.mercedes, 2)
    cast.gm.do("roll_dice", dice="1d6")
    assert "Health 4 of 4" in cast.player.read("dashboard")


def test_a_change_without_undo_records_reaches_every_region(cast):
    cast.add("Tam", status="draft", player=cast.player.member)
    assert "Blue" not in cast.gm.read("dashboard")
    cast.gm.do("rename_player", cast.player.member, name="Blue")
    assert "Blue" in cast.gm.read("dashboard")


def test_an_action_of_many_rows_reaches_every_region(cast, monkeypatch):
    monkeypatch.setattr("campaigns.live.tokens.MOST_CHANGES_READ", 1)
    cast.other.read("dashboard")
    with acting(cast.gm.member):
        for character in (cast.mercedes, cast.mercedes, cast.jane):
            Character.objects.filter(pk=character.pk).update(purse=character.purse + 1 + cast.mercedes.purse)
    assert cast.other.read("dashboard").count(fresh_viewer(cast, cast.other).coins(cast.jane.purse)) == 1


def test_no_token_leaves_the_server(demo):
    laptop = OpenPage(demo.gm, demo.url("dashboard"))
    sent = [str(laptop.act(demo.url("hurt", demo.mercedes), damage=1)), laptop.html, demo.gm.read("export_campaign")]
    tokens = set(Campaign.objects.get(pk=demo.campaign.pk).tokens.values())
    assert tokens
    assert not [token for token in tokens if token in "".join(sent)]


def test_a_whole_page_has_a_token_and_a_new_key_in_each_form_and_a_refresh_has_neither(cast):
    keys = re.findall(r'name="key" value="(\w*)"', cast.player.read("dashboard") + cast.player.read("dashboard"))
    assert all(keys)
    assert len(set(keys)) == len(keys) > 20
    assert 'name="csrfmiddlewaretoken" value=""' not in cast.player.read("dashboard")
    refreshed = OpenPage(cast.player, cast.url("dashboard")).html
    assert set(re.findall(r'name="(?:key|csrfmiddlewaretoken)" value="(\w*)"', refreshed)) == {""}


def test_typed_text_cannot_pass_for_a_blank_token_or_a_regions_edge(cast):
    typed = '<!--region--> name="csrfmiddlewaretoken" value="" name="key" value=""'
    cast.player.do("notes", cast.mercedes, text=typed, was="")
    escaped = (
        "&lt;!--region--&gt; name=&#34;csrfmiddlewaretoken&#34; value=&#34;&#34; name=&#34;key&#34; value=&#34;&#34;"
    )
    assert escaped in cast.player.read("story", cast.mercedes)
    assert escaped.replace("&#34;", "&quot;") in cast.player.read("dashboard")


def test_regions_are_sent_gzipped(cast):
    headers = {"X-Held-Regions": "none", "Accept-Encoding": "gzip"}
    response = cast.player.client.get(cast.url("dashboard"), headers=headers)
    assert b"Mercedes" in gzip.decompress(response.content)


def test_a_new_result_takes_the_place_of_the_stale_one(cast, monkeypatch):
    keys = set()
    keep = cache.set
    monkeypatch.setattr(cache, "set", lambda key, value: keys.add(key) or keep(key, value))
    cast.player.read("dashboard")
    at_first = set(keys)
    cast.gm.do("hurt", cast.mercedes, damage=1)
    cast.player.read("dashboard")
    assert keys == at_first


def test_the_tests_catch_a_function_that_reads_more_than_it_says(cast):
    @cached(rows(Skill))
    def names(viewer):
        return [character.name for character in Character.objects.open_to(viewer)]

    with pytest.raises(AssertionError, match="also reads"):
        names(fresh_viewer(cast, cast.gm))


@pytest.mark.parametrize("but_for_damage", [rows_but_for_damage, own_rows_but_for_damage])
def test_the_tests_catch_a_function_that_reads_damage_and_says_it_does_not(cast, but_for_damage):
    @cached(but_for_damage(Character))
    def whole_characters(viewer, pk):
        return list(Character.objects.open_to(viewer))

    with pytest.raises(AssertionError, match="also reads damage"):
        whole_characters(fresh_viewer(cast, cast.gm), cast.mercedes.pk)
