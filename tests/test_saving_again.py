"""A text is saved, the reply is lost, and its writer types on and saves again with the same key."""

import pytest

from campaigns.resending import MOST_SENDS
from play.models import Page
from tests.writing import opened, retype, words, write


def test_notes_hold_the_last_wording_once(table):
    for text in ("Teh ferry", "The ferry sank", "The ferry sank twice", "The ferry sank twice"):
        table.player.do("notes", table.mercedes, text=text, was="", key="k")
    assert table.mercedes.notes == "The ferry sank twice"
    assert table.player.log().count("Notes on Mercedes saved.") == 3


@pytest.mark.parametrize("who", ["gm", "player"])
def test_so_does_a_page_with_what_others_wrote_between(table, who):
    page, writer = write(table.gm, "One. %%spy%%\n\nTwo.\n\nThree."), getattr(table, who)
    form = {**opened(writer, page), "key": "k"}
    retype(writer, page, "Three.", "Three. Teh [[Jane]]", form)
    retype(table.other, page, "One.", "First.")
    retype(writer, page, "Three.", "Three. The [[Jane]] ran", form)
    retype(table.other, page, "Two.", "Second.")
    retype(writer, page, "Three.", "Three. The [[Jane]] ran far.", form)
    assert words(table.other, page) == "First. Second. Three. The Jane ran far."
    assert words(table.gm, page).count("spy") == 1


def test_a_title_and_readers_that_were_put_back_are_put_back(table):
    page = write(table.gm, "One.", audience="private")
    form = {**opened(table.gm, page), "key": "k"}
    table.gm.do("save_page", page, **{**form, "title": "Oops", "audience": "all"})
    table.gm.do("save_page", page, **form)
    assert list(table.all(Page).values_list("title", "audience")) == [("Notes", "private")]


@pytest.mark.parametrize(("title", "text"), [("Rumours", "One and two."), ("Gossip", "One")])
def test_a_new_page_is_one_page(table, title, text):
    write(table.gm, "One", title="Rumours", was="", key="k")
    write(table.gm, text, title=title, audience="private", was="", key="k")
    assert list(table.all(Page).values_list("title", "text", "audience")) == [(title, text, "private")]


def test_another_page_typed_over_the_draft_is_another_page(table):
    write(table.gm, "One", title="Rumours", was="", key="k")
    write(table.gm, "Two", title="Gossip", was="", key="k")
    write(table.gm, "Two and three", title="Gossip", was="", key="k")
    assert list(table.all(Page).values_list("text", flat=True)) == ["Two and three", "One"]


def test_a_first_save_that_was_undone_is_no_base(table):
    table.player.do("notes", table.mercedes, text="One", was="", key="k")
    table.gm.undo()
    table.player.do("notes", table.mercedes, text="One two", was="", key="k")
    assert table.mercedes.notes == "One two"


def test_it_is_for_one_writer_and_a_few_sends(table):
    for count in range(MOST_SENDS):
        table.player.do("notes", table.mercedes, text=str(count), was="", key="k")
    assert "already sent" in table.player.refused("notes", table.mercedes, text="More", was="", key="k")
    assert "already sent" in table.gm.refused("notes", table.mercedes, text="Mine", was="", key="k")
