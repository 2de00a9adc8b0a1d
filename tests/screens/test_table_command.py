"""Rolling on a page's table from the search box."""

from tests.screens.test_commands import do, only, titles, understood


def write(cast, title, text):
    cast.gm.do("save_page", title=title, text=text, audience="private")


def test_it_rolls_a_pages_only_table_and_opens_the_page(cast):
    write(cast, "Harbour rumours", "- 3x Gold\n- Lead")
    write(cast, "Rumours to write", "Some day.")
    assert do(cast, "roll rumours 4") == "4 on d4 for Harbour rumours: Lead"
    assert "#rolled-" in cast.last_event.goto
    assert only(cast, "roll on rumours rolled 5").refusal == "1d4 can show 1 to 4, not 5."


def test_it_finds_a_table_by_its_heading(cast):
    write(cast, "Road", "## Gossip (d2)\n- a\n  - x\n  - y\n- b\n\n## Weather\n- c\n- d\n\n## Inns\nNone.")
    assert do(cast, "roll gossip 2") == "2 on d2 for Gossip (d2) (Road): b"
    write(cast, "Sea", ":::secret\n## Weather\n| d2 | Sky |\n|-|-|\n| 1 | e |\n| 2 | f |\n:::")
    assert titles(cast, "roll weather") == ["Roll on Weather (Sea)", "Roll on Weather (Road)"]
    assert do(cast, "roll road weather 1") == "1 on d2 for Weather (Road): c"
    assert titles(cast, "roll inns") == []


def test_it_offers_each_of_several_tables_and_leaves_plain_dice_alone(cast):
    write(cast, "2d6 omens", "- a\n- b\n\nOr\n\n- c\n- d")
    assert [preview.details[1] for preview in understood(cast, "roll omens").previews] == [
        "The first is “a”",
        "The first is “c”",
    ]
    assert titles(cast, "roll 2d6") == ["Roll 2d6"]
    assert titles(cast, "omens") == []
