"""Rolling on the lists and tables of a text."""

import re

import pytest

from campaigns.log.action import acting
from characters.models import Character
from cities.models import Block
from journal.models import Page, TableRoll
from journal.queries.table_rolls import words_for_players
from journal.text.table_odds import Cell

WEATHER = "| 2d6 | Weather |\n|---|---|\n| 2-6 | Rain |\n| 7 | Fog |\n| 8+ | Sun |"


def write(cast, text, title="Omens", audience="private"):
    cast.gm.do("save_page", title=title, text=text, audience=audience)
    return cast.all(Page).latest("pk")


def rewrite(cast, page, text):
    with acting(cast.gm.member):
        cast.all(Page).filter(pk=page.pk).update(text=text)


def dice_in(html):
    """The arguments of each die's route."""
    return re.findall(r'\saction="[^"]*/texts/(\w+)/(\d+)/(\w+)/tables/(\w+)/roll/"', html)


def dice_on(cast, page):
    return dice_in(cast.gm.read("page", page))


def tell(cast, die, **data):
    cast.gm.do("tell_table_roll", *die, cast.all(TableRoll).latest("pk"), **data)
    return cast.last_event.lines.get(to_players=True).text


def test_a_roll_is_secret_stays_beside_its_table_and_can_be_undone(cast):
    page = write(cast, WEATHER, audience="all")
    (die,) = dice_on(cast, page)
    before = cast.player.log()
    assert cast.gm.do("roll_table", *die, real_dice=7) == "7 on 2d6 for Omens: Fog"
    assert cast.last_event.lines.get().working[0]["terms"][0]["label"] == "2d6 (real dice)"
    assert cast.gm.read("page", page).count("Fog") == 2
    assert cast.player.read("page", page).count("Fog") == 1
    assert not dice_in(cast.player.read("page", page))
    assert cast.player.post("roll_table", *die).status_code == 403
    cast.gm.undo()
    assert cast.gm.read("page", page).count("Fog") == 1
    assert cast.player.log() == before


def test_the_odds_are_those_of_the_dice_and_an_impossible_total_is_refused(cast):
    (die,) = dice_on(cast, write(cast, WEATHER))
    cells = re.findall("<td>(.*?)</td>", cast.gm.read("table_odds_panel", *die))
    assert cells == ["2–6", "Rain", "42%", "7", "Fog", "17%", "8–12", "Sun", "42%"]
    assert cast.gm.refused("roll_table", *die, real_dice=1) == "2d6 can show 2 to 12, not 1."
    assert "2 to 12" in cast.gm.refused("roll_table", *die, real_dice="seven")


def test_a_table_at_fault_names_its_row(cast):
    (die,) = dice_on(cast, write(cast, WEATHER.replace("2-6", "2-5")))
    assert "after row 1 (“2-5 Rain”)" in cast.gm.refused("roll_table", *die)
    assert "no row has it" in cast.gm.read("table_odds_panel", *die)


def test_players_are_told_the_result_alone(cast):
    cast.add("Varro", is_npc=True, hidden=True)
    row = "[[Varro]] owes [[Jane]] %%a lie%% money <!-- so --> ([[Plot]])"
    write(cast, "", title="Plot")
    for text in (f"- {row}\n- b", f":::secret\n- {row}\n- b\n:::", f"> [!secret]\n> - {row}\n> - b"):
        (die,) = dice_on(cast, write(cast, f"## Hidden heading\n\n{text}"))
        cast.gm.do("roll_table", *die, real_dice=1)
        assert tell(cast, die) == "(unknown) owes Jane money ((unknown))"
    assert not re.search("Omens|Hidden|Varro|Plot", cast.player.log())


def test_a_telling_happens_once_and_its_undo_takes_the_line_back(cast):
    (die,) = dice_on(cast, write(cast, WEATHER))
    cast.gm.do("roll_table", *die, real_dice=7)
    rolled, roll = cast.last_event, cast.all(TableRoll).get()
    tell(cast, die)
    told = cast.last_event
    assert "already" in cast.gm.refused("tell_table_roll", *die, roll)
    assert "in the way" in cast.gm.refused("undo", rolled.number)
    cast.gm.undo(told)
    assert "Fog" not in cast.player.log()
    cast.gm.undo(rolled)
    assert "undone" in cast.gm.refused("tell_table_roll", *die, roll)


def test_later_columns_are_told_only_if_asked_for(cast):
    (die,) = dice_on(cast, write(cast, "| d2 | Rumour | Truth |\n|-|-|-|\n| 1 | Gold | Lead |\n| 2 | %%x%% | |"))
    assert cast.gm.do("roll_table", *die, real_dice=1).endswith("Rumour: Gold · Truth: Lead")
    assert tell(cast, die) == "Gold"
    cast.gm.undo()
    assert tell(cast, die, whole="") == "Rumour: Gold · Truth: Lead"
    cast.gm.do("roll_table", *die, real_dice=2)
    assert "no words" in cast.gm.refused("tell_table_roll", *die, cast.all(TableRoll).latest("pk"))


def test_what_every_column_would_tell_is_shown_first(cast):
    cast.add("Varro", is_npc=True, hidden=True)
    page = write(cast, "| d2 | Rumour | By %%whom%% |\n|-|-|-|\n| 1 | Gold | [[Varro]] %%lying%% |\n| 2 | b | c |")
    (die,) = dice_on(cast, page)
    cast.gm.do("roll_table", *die, real_dice=1)
    shown = re.findall("With every column: (.*?)</small>", cast.gm.read("page", page))
    assert shown == [tell(cast, die, whole="")] == ["Rumour: Gold · By: (unknown)"]


@pytest.mark.parametrize(
    "pasted",
    [
        WEATHER.replace("\n", "\r\n"),
        WEATHER.replace("---", " --- ").replace(" ", "\u00a0"),
        "## 2d6\n- 2-6 Rain\n- 7 Fog\n- 8+ Sun".replace(" ", "\u00a0"),
        WEATHER.replace("2-6", "2\u202f‑\u202f6"),
        WEATHER.replace("---", "—").replace("-", "–"),
        "\ufeff" + WEATHER,
    ],
    ids=["CRLF", "no-break spaces", "no-break spaces in a list", "no-break hyphen", "smart dashes", "BOM"],
)
def test_a_pasted_table_has_the_same_odds(cast, pasted):
    (die,) = dice_on(cast, write(cast, pasted))
    cells = re.findall("<td>(.*?)</td>", cast.gm.read("table_odds_panel", *die))
    assert cells == ["2–6", "Rain", "42%", "7", "Fog", "17%", "8–12", "Sun", "42%"]


def test_dice_within_a_result_are_rolled_once(cast):
    page = write(cast, "- 2d4 pirates in room D4, [[d20 Inn]] %%1d6%%\n- b")
    (die,) = dice_on(cast, page)
    cast.gm.do("roll_table", *die, real_dice=1)
    pirates = int(cast.all(TableRoll).get().amounts)
    assert 2 <= pirates <= 8
    assert f"{pirates} (2d4) pirates" in cast.gm.read("page", page)
    assert tell(cast, die) == f"{pirates} pirates in room D4, d20 Inn"


def test_a_stale_die_rolls_its_own_table_or_none(cast):
    page = write(cast, "- a\n- b\n\nOr\n\n- c\n- d")
    first, second = dice_on(cast, page)
    rewrite(cast, page, "Or\n\n- c\n- d\n\nNew\n\n- a\n- e")
    assert cast.gm.do("roll_table", *second, real_dice=1).endswith(": c")
    assert "has been changed" in cast.gm.refused("roll_table", *first)


def test_twins_nested_lists_and_callouts_have_dice_and_tick_boxes_have_none(cast):
    twins = "- a\n- b\n\n---\n\n- a\n- b"
    page = write(
        cast,
        f"{twins}\n\n---\n\n- [ ] do\n  - c\n  - d\n- [x] done\n\n> [!note] Loot\n> 1. e\n>    - f\n>    - g\n> 2. h",
    )
    dice = dice_on(cast, page)
    assert [cast.gm.do("roll_table", *die, real_dice=2)[-1] for die in dice] == ["b", "b", "d", "h", "g"]
    assert len(set(dice)) == 5
    assert not dice_in(cast.gm.post("preview_text", text=twins).text)


def test_the_text_of_a_thing_is_rolled_from_the_table(demo):
    block = demo.all(Block).get(name=re.search(r'id="scene"[^>]*aria-label="(.*?)"', demo.gm.read("dashboard"))[1])
    with acting(demo.gm.member):
        demo.all(Block).filter(pk=block.pk).update(gm_notes="- A gull\n- A rat")
    (die,) = [die for die in dice_in(demo.gm.read("dashboard")) if die[0] == "block"]
    demo.gm.do("roll_table", *die, real_dice=2)
    assert "Tell players" in demo.gm.read("dashboard")
    assert demo.gm.post("roll_table", "character", demo.all(Character).first(), "notes", die[3]).status_code == 404


def test_only_the_first_two_hundred_lists_get_a_die(cast):
    assert len(dice_on(cast, write(cast, "- a\n- b\n\nor\n\n" * 201))) == 200


@pytest.mark.parametrize("row", ["%%(50%)%% Gold %%a lie%%", "Gold %%so%%(50%)%%a lie%%"])
def test_taking_the_odds_out_of_a_row_opens_no_secret(cast, row):
    (die,) = dice_on(cast, write(cast, f"- {row}\n- b (50%)"))
    cast.gm.do("roll_table", *die, real_dice=1)
    assert tell(cast, die) == "Gold"


def test_a_cell_that_is_a_secret_callout_is_not_told(cast):
    result = (Cell("Rumour", "Gold"), Cell("Truth", "> [!secret] Lead"))
    with acting(cast.gm.member) as action:
        assert words_for_players(action, result, is_whole=True) == "Rumour: Gold"
