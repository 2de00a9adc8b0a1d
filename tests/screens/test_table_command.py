"""Rolling on a page's table from the search box."""

from tests.screens.test_commands import do, only, titles


def write(cast, title, text):
    cast.gm.do("save_page", title=title, text=text, audience="private")


def test_it_rolls_a_pages_only_table_and_opens_the_page(cast):
    write(cast, "Harbour rumours", "- 3x Gold\n- Lead")
    write(cast, "Rumours to write", "Some day.")
    assert do(cast, "roll rumours 4") == "4 on d4 for Harbour rumours: Lead"
    assert "#rolled-" in cast.last_event.goto
    assert only(cast, "roll on rumours rolled 5").refusal == "1d4 can show 1 to 4, not 5."


def test_it_picks_none_of_several_tables_and_leaves_plain_dice_alone(cast):
    write(cast, "2d6 omens", "- a\n- b\n\nOr\n\n- c\n- d")
    assert "2 lists or tables" in only(cast, "roll omens").refusal
    assert titles(cast, "roll 2d6") == ["Roll 2d6"]
    assert titles(cast, "omens") == []
