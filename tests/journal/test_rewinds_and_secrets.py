"""A rewind keeps what was written since, so it says first if players would come to read that."""

from cities.models import Block
from tests.support.showing import latest_showing, show
from tests.support.undoing import rewind

WARNING = "Players would read these"


def warning(cast, event):
    """What the panel lists under the warning, or nothing if there is none."""
    return cast.gm.read("rewind_panel", event.number).partition(WARNING)[2].partition("Take back")[0]


def describe(cast, kind, row, text):
    row.refresh_from_db()
    cast.gm.do("save_text", kind, row.pk, "description", text=text, was=row.description)


def test_words_written_on_someone_who_was_hidden_meanwhile_are_listed(cast):
    vesk = cast.add("Vesk", is_npc=True)
    brill = cast.add("Brill", is_npc=True)
    cast.gm.do("reveal", vesk, hide="on")
    hiding = cast.last_event
    describe(cast, "character", brill, "An innkeeper")
    cast.gm.do("gm_notes", vesk, text="Owes the ferryman")
    assert not warning(cast, hiding)

    describe(cast, "character", vesk, "The lost heir")
    listed = warning(cast, hiding)
    assert "Vesk: “description” saved" in listed
    assert "Brill" not in listed
    assert "notes on Vesk" not in listed
    rewind(cast, hiding)
    assert (cast.character("Vesk").hidden, cast.character("Vesk").description) == (False, "The lost heir")


def test_words_that_were_undone_or_stay_hidden_are_not_listed(cast):
    vesk = cast.add("Vesk", is_npc=True)
    cast.gm.do("reveal", vesk, hide="on")
    hiding = cast.last_event
    cast.gm.do("hurt", cast.mercedes, damage=1)
    wounding = cast.last_event
    describe(cast, "character", vesk, "The lost heir")
    assert not warning(cast, wounding)
    cast.gm.undo(cast.last_event)
    assert not warning(cast, hiding)


def test_words_on_a_block_of_a_city_that_was_hidden_are_listed(cast):
    block = cast.all(Block).earliest("pk")
    cast.gm.do("reveal_place", "block", block)
    cast.gm.do("reveal_place", "city", block.neighborhood.city, hide="on")
    hiding = cast.last_event
    describe(cast, "block", block, "A trap")
    assert block.name in warning(cast, hiding)


def test_words_on_a_glimpse_that_was_taken_back_are_listed_and_refuse_an_undo(cast):
    spy = cast.add("Spy", is_npc=True, hidden=True)
    show(cast, "character", spy, phones=[cast.player], tv=False)
    showing = cast.last_event
    cast.gm.do("take_back_handout", latest_showing(cast))
    taking_back = cast.last_event
    describe(cast, "character", spy, "The lost heir")
    assert not warning(cast, showing)
    assert "Spy: “description” saved" in warning(cast, taking_back)
    assert "written for a few" in cast.gm.refused("undo", taking_back.number)
    cast.gm.undo(cast.last_event)
    cast.gm.undo(taking_back)
    assert "Spy" in cast.player.read("log")


def test_a_reveal_of_someone_glimpsed_can_be_taken_back_after_words_that_all_could_read(cast):
    spy = cast.add("Spy", is_npc=True, hidden=True)
    show(cast, "character", spy, phones=[cast.player], tv=False)
    cast.gm.do("reveal", spy)
    revealing = cast.last_event
    describe(cast, "character", spy, "A beggar")
    assert not warning(cast, revealing)
    cast.gm.undo(revealing)
    assert cast.character("Spy").hidden
