"""The GM's cast: who is listed where, the filters, and what a row offers."""

import re
from html import unescape

import pytest

from campaigns.log.action import EVERYONE, acting
from characters.actions import health
from characters.models import Character, CreatureKind
from characters.queries.cast import ROWS_ON_A_PAGE
from tests.support.building import edited
from tests.support.cast import snapshot
from tests.support.crawling import visit


def groups_on(html):
    """The names in each of the page's groups, in order."""
    sections = re.findall(
        r'<section class="card" id="(party|squads|retainers|named|goons)">(.*?)</section>', html, re.DOTALL
    )
    sections = [(group, rows) for group, rows in sections if group != "squads" or "<li" in rows]
    return {group: [unescape(name) for name in re.findall(r"<b\b[^>]*>([^<]*)</b>", rows)] for group, rows in sections}


def listed(cast, **query):
    return groups_on(cast.gm.read("people", **query))


def newest(cast):
    return cast.all(Character).latest("pk")


def hurt(cast, name, damage):
    with acting(cast.gm.member) as action:
        health.hurt_by_hand(action, cast.character(name), damage, EVERYONE)


def test_the_demo_has_someone_in_every_group(demo):
    groups = listed(demo)
    assert groups["party"] == ["Ansel", "Jane", "Kenji", "Mercedes", "Tamsin"]
    assert sorted(groups["squads"]) == ["Boarders", "Mercedes's spears", "Pirates"]
    assert len(listed(demo, show="retainers")["retainers"]) == 2
    assert {"Captain Vesk", "Judge Orsolya"} <= set(groups["named"])
    assert groups["goons"] == ["Griffon"]
    assert len(listed(demo, name="Pirate")["goons"]) == 3


def test_how_an_npc_is_made_decides_where_they_are_listed(cast):
    griffon = cast.named(CreatureKind, "Griffon")
    cast.gm.do("invent_npcs", name="Guard", rank="Novice", count=1)
    cast.gm.do("spawn", griffon, count=1)
    cast.gm.do("spawn", griffon, count=1, name="Old Ironbeak")
    cast.gm.do("spawn", griffon, count=2, name="Chick")
    cast.gm.do("generate_npcs", method="trade", count=1, name="Orsolya")
    groups = listed(cast)
    assert groups["named"] == ["Orsolya", "Old Ironbeak"]
    assert [name.split()[0] for name in groups["goons"]] == ["Chick", "Chick", "Griffon", "Guard"]


def test_a_goon_with_a_name_of_their_own_is_a_named_person_until_that_is_undone(cast):
    cast.gm.do("invent_npcs", name="Pirate", rank="Novice", count=2)
    pirate, before = newest(cast), snapshot()
    told = cast.gm.do("save_character", pirate, **edited(cast, pirate, name="One-eyed Meg"))
    assert "now listed with the named people" in told
    assert listed(cast)["named"] == ["One-eyed Meg"]
    cast.gm.undo()
    assert snapshot() == before


@pytest.mark.parametrize("name", ["Pirate", "pirate", "Sailor B"])
def test_another_goons_name_leaves_a_goon_one(cast, name):
    cast.gm.do("invent_npcs", name="Pirate", rank="Novice", count=2)
    pirate = newest(cast)
    cast.gm.do("save_character", pirate, **edited(cast, pirate, name=name))
    assert name in listed(cast)["goons"]


def test_the_gm_moves_an_npc_between_the_groups_by_hand(cast):
    clerk = cast.add("Clerk", is_npc=True)
    cast.gm.do("save_character", clerk, **edited(cast, clerk, is_goon="on"))
    assert listed(cast)["goons"] == ["Clerk"]
    cast.gm.do("save_character", clerk, **edited(cast, clerk, is_goon=None))
    assert listed(cast)["named"] == ["Clerk"]


def test_each_filter_keeps_its_own_and_the_gone_come_last(cast):
    cast.add("Spy", is_npc=True, hidden=True)
    cast.add("Dazed", is_npc=True)
    cast.add("Corpse", is_npc=True)
    cast.add("Rat", is_npc=True, is_goon=True, hidden=True)
    hurt(cast, "Dazed", 2 * cast.body("Dazed").full_health)
    hurt(cast, "Corpse", 99)
    cast.gm.do("retire", cast.jane)
    assert (cast.character("Dazed").state, cast.character("Corpse").state) == ("unconscious", "dead")

    assert listed(cast) == {"party": ["Mercedes", "Jane"], "named": ["Dazed", "Spy", "Corpse"], "goons": ["Rat"]}
    assert listed(cast, show="party") == {"party": ["Mercedes", "Jane"]}
    assert listed(cast, show="hidden") == {"named": ["Spy"], "goons": ["Rat"]}
    assert listed(cast, show="known") == {"named": ["Dazed", "Corpse"]}
    assert listed(cast, show="gone") == {"party": ["Jane"], "named": ["Corpse"]}
    assert listed(cast, show="hidden", name="RA") == {"goons": ["Rat"]}
    assert listed(cast, show="nonsense") == listed(cast)
    assert "Nobody fits this filter." in cast.gm.read("people", show="retainers")


def test_a_large_creature_counts_as_dead_by_its_fatal_injury(cast):
    cast.gm.do("spawn", cast.named(CreatureKind, "Griffon"), count=1)
    hurt(cast, "Griffon", 1)
    with acting(cast.gm.member):
        cast.character("Griffon").injuries.create(campaign=cast.campaign, taken_on=0, heals_on=9, fatal=True)
    assert listed(cast, show="gone") == {"goons": ["Griffon"]}


def test_a_filter_and_a_name_keep_each_other(cast):
    page = visit(cast.gm, cast.url("people") + "?show=hidden&name=spy")
    assert cast.url("people") + "?show=gone&name=spy" in map(unescape, page.links)
    assert '<input type="hidden" name="show" value="hidden">' in page.html


def test_each_group_turns_its_own_pages_and_page_0_is_the_first(cast):
    with acting(cast.gm.member):
        Character.objects.bulk_create(
            Character(campaign=cast.campaign, name=f"{name} {number}", is_npc=True, is_goon=name == "Rat")
            for name in ("Clerk", "Rat")
            for number in range(ROWS_ON_A_PAGE + 1)
        )
    first = listed(cast)
    assert listed(cast, page=0) == first
    assert listed(cast, page=2) == first | {"named": ["Clerk 0"]}
    assert listed(cast, **{"goons-page": 2}) == first | {"goons": ["Rat 0"]}


def test_a_row_has_one_action_and_the_sheet_has_the_rest(cast):
    spy = cast.add("Spy", is_npc=True, hidden=True)
    page = visit(cast.gm, cast.url("people"))
    assert [form.url for form in page.forms if "/characters/" in form.url] == [cast.url("reveal", spy)]
    assert page.html.count(cast.url("test_panel") + "?who=") == 2
    for character in (spy, cast.jane):
        assert cast.url("sheet", character) in page.links
        sheet = cast.gm.read("sheet", character)
        for route in ("tally_panel", "health_panel", "money_panel", "edit_character"):
            assert cast.url(route, character) in sheet
        assert f"{cast.url('test_panel')}?who={character.pk}" in sheet
    sheet = cast.gm.read("sheet", cast.jane)
    assert cast.url("player_link", cast.jane.player) in sheet
    assert cast.url("new_fight") in sheet
    cast.gm.do("reveal", spy)
    assert cast.url("reveal", spy) in cast.gm.read("sheet", spy)


def test_the_builder_marks_a_wrong_answer_but_not_a_missing_one(cast):
    assert "aria-invalid" not in cast.player.read("builder")
    assert cast.player.read("builder", strength=9).count("aria-invalid") == 1
