"""Characters and NPCs on the admin site, which changes them through the same actions as the pages."""

import re

import pytest

from campaigns.log.action import EVERYONE, acting
from characters.actions import health
from characters.models import Character, Debt, Faction, Weapon
from tests.support.admin_site import save, url
from tests.support.cast import Cast, snapshot
from tests.support.crawling import Page, visit


def listed(cast, query=""):
    html = visit(cast.gm, url(Character, "changelist") + query).html
    return re.findall(r'class="field-name"><a [^>]*>([^<]*)', html)


def change(cast, character, **changes):
    return save(cast, url(Character, "change", character), **changes)


@pytest.fixture
def spy(cast):
    return cast.add("Vesk", is_npc=True, hidden=True, alias="Masked officer")


def test_the_list_is_searched_and_filtered(cast, spy):
    cast.gm.do("invent_npcs", name="Guard", rank="Novice", count=1)
    assert listed(cast) == ["Guard", "Jane", "Mercedes", "Vesk"]
    assert listed(cast, "?q=MASKED") == ["Vesk"]
    assert listed(cast, "?group=goons") == ["Guard"]
    assert listed(cast, "?group=party") == ["Jane", "Mercedes"]
    assert listed(cast, "?group=named&hidden__exact=1") == ["Vesk"]


def test_adding_leads_to_the_builder_and_the_npc_panel(cast):
    assert {cast.url("builder"), cast.url("npc_panel")} <= set(visit(cast.gm, url(Character, "changelist")).links)
    before = snapshot()
    assert cast.gm.client.post(url(Character, "add"), {"name": "Tam"})["Location"] == cast.url("builder")
    assert snapshot() == before


def test_an_edit_does_what_the_edit_page_does_and_is_one_undo(cast):
    before, version = snapshot(), cast.version
    sailor = f"skill_{cast.skill('Sailor').pk}"
    order = cast.named(Faction, "The Order")
    typed = {"purse": "3s", "weapon": cast.named(Weapon, "Spear"), "memberships": [order], sailor: 2}
    assert "was changed successfully" in change(cast, cast.mercedes, gm_notes="A turncoat", **typed)
    mercedes = cast.mercedes
    assert (mercedes.purse, mercedes.gm_notes, list(mercedes.memberships.all())) == (30, "A turncoat", [order])
    assert cast.items("Mercedes") == {"Sword": 1, "Spear": 1}
    assert cast.progress("Mercedes", "Sailor") == (2, 0)
    assert "weapon from Sword to Spear" in cast.player.log()
    assert "notes" not in cast.player.log()
    assert "Spear" not in cast.other.log()
    assert (cast.version, cast.last_event.is_writing) == (version + 1, False)
    cast.gm.undo()
    assert snapshot() == before


def test_retainers_follow_their_employer_to_another_player(demo):
    change(demo, demo.mercedes, player=demo.other.member)
    assert {retainer.character.player for retainer in demo.mercedes.retainers.all()} == {demo.other.member}


def test_players_hear_nothing_of_a_hidden_npc_until_the_name_they_are_revealed_by(cast, spy):
    heard = cast.player.log()
    change(cast, spy, name="Vesk the Traitor", purse="9g", status="retired")
    assert cast.player.log() == heard
    change(cast, spy, name="Old Sailor", hidden="", status="active", gm_notes="Still a traitor")
    assert cast.player.log() == f"{heard} The party now knows Old Sailor."
    heard = cast.player.log()
    change(cast, spy, name="Vesk again", hidden="on", status="retired")
    assert cast.player.log() == heard
    assert "Vesk again retires." in cast.gm.log()


def test_a_goon_who_is_given_a_name_becomes_a_named_person(cast):
    cast.gm.do("invent_npcs", name="Guard", rank="Novice", count=1)
    change(cast, cast.character("Guard"), name="Sergeant Holt")
    assert listed(cast, "?group=named") == ["Sergeant Holt"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": "jane"}, "There is already a Jane."),
        ({"strength": 7}, "from 1 to 6"),
        ({"max_injuries": 3}, "from 1 to 2"),
        ({"purse": "-1"}, "Write an amount"),
        ({"status": "applicant"}, "Select a valid choice"),
        ({"colour": "violet"}, "Select a valid choice"),
    ],
)
def test_a_refusal_changes_nothing_and_keeps_the_typing(cast, changes, reason):
    before = snapshot(), cast.version
    html = change(cast, cast.mercedes, benefits="A fine hat", **changes)
    assert reason in html
    assert "A fine hat" in html
    assert (snapshot(), cast.version) == before


def test_a_retainer_cannot_be_hidden_from_their_player(demo):
    before = snapshot()
    assert "who knows them" in change(demo, demo.mercedes.retainers.first().character, hidden="on")
    assert snapshot() == before


def test_only_this_campaigns_players_can_be_given_a_character(cast):
    for member in (Cast().player.member, cast.gm.member):
        assert "Select a valid choice" in change(cast, cast.mercedes, player=member)


def test_a_stale_form_is_refused_and_saving_again_keeps_what_happened_in_play(cast):
    page = url(Character, "change", cast.mercedes)
    stale = visit(cast.gm, page).form()
    change(cast, cast.mercedes, purse="7b")
    with acting(cast.gm.member) as action:
        health.hurt_by_hand(action, cast.mercedes, 1, EVERYONE)
    before = snapshot()
    html = save(cast, page, stale, strength=6)
    assert "changed elsewhere" in html
    assert snapshot() == before
    save(cast, page, Page(page, html).form())
    assert (cast.mercedes.strength, cast.mercedes.purse, cast.mercedes.damage) == (6, 7, 1)


def test_a_notch_gained_meanwhile_makes_a_form_stale(cast):
    page = url(Character, "change", cast.mercedes)
    stale = visit(cast.gm, page).form()
    change(cast, cast.mercedes, **{f"skill_{cast.skill('Sailor').pk}": 1})
    assert "changed elsewhere" in save(cast, page, stale, strength=6)


def test_deleting_keeps_the_rules_and_the_secrets_and_is_one_undo(demo):
    unpaid = demo.mercedes.retainers.first()
    with acting(demo.gm.member):
        demo.mercedes.retainers.filter(pk=unpaid.pk).update(owed=5)
    before, heard = snapshot(), demo.other.log()
    doomed = [unpaid.character_id, demo.character("Captain Vesk").pk]
    demo.gm.client.post(
        url(Character, "changelist"), {"action": "delete_selected", "_selected_action": doomed, "post": "yes"}
    )
    assert not demo.all(Character).filter(pk__in=doomed).exists()
    assert demo.all(Debt).get(employer=demo.mercedes).bronze == 5
    assert demo.other.log() == heard
    demo.gm.undo()
    assert snapshot() == before


def test_notes_that_a_merge_made_too_long_do_not_block_other_edits(cast):
    with acting(cast.gm.member):
        cast.all(Character).filter(name="Jane").update(gm_notes="x" * 24_000)
    change(cast, cast.jane, purse="7b")
    assert (cast.jane.purse, len(cast.jane.gm_notes)) == (7, 24_000)
