"""A text is saved, the reply is lost, and its writer types on and saves again with the same key."""

import pytest

from campaigns.log.resending import MOST_SENDS
from journal.models import Page
from tests.support.writing import opened, retype, words, write


def test_notes_hold_the_last_wording_once(cast):
    for text in ("Teh ferry", "The ferry sank", "The ferry sank twice", "The ferry sank twice"):
        cast.player.do("notes", cast.mercedes, text=text, was="", key="k")
    assert cast.mercedes.notes == "The ferry sank twice"
    assert cast.player.log().count("Notes on Mercedes saved.") == 3


@pytest.mark.parametrize("who", ["gm", "player"])
def test_so_does_a_page_with_what_others_wrote_between(cast, who):
    page, writer = write(cast.gm, "One. %%spy%%\n\nTwo.\n\nThree."), getattr(cast, who)
    form = {**opened(writer, page), "key": "k"}
    retype(writer, page, "Three.", "Three. Teh [[Jane]]", form)
    retype(cast.other, page, "One.", "First.")
    retype(writer, page, "Three.", "Three. The [[Jane]] ran", form)
    retype(cast.other, page, "Two.", "Second.")
    retype(writer, page, "Three.", "Three. The [[Jane]] ran far.", form)
    assert words(cast.other, page) == "First. Second. Three. The Jane ran far."
    assert words(cast.gm, page).count("spy") == 1


def test_a_title_and_readers_that_were_put_back_are_put_back(cast):
    page = write(cast.gm, "One.", audience="private")
    form = {**opened(cast.gm, page), "key": "k"}
    cast.gm.do("save_page", page, **{**form, "title": "Oops", "audience": "all"})
    cast.gm.do("save_page", page, **form)
    assert list(cast.all(Page).values_list("title", "audience")) == [("Notes", "private")]


@pytest.mark.parametrize(("title", "text"), [("Rumours", "One and two."), ("Gossip", "One")])
def test_a_new_page_is_one_page(cast, title, text):
    write(cast.gm, "One", title="Rumours", was="", key="k")
    write(cast.gm, text, title=title, audience="private", was="", key="k")
    assert list(cast.all(Page).values_list("title", "text", "audience")) == [(title, text, "private")]


def test_another_page_typed_over_the_draft_is_another_page(cast):
    write(cast.gm, "One", title="Rumours", was="", key="k")
    write(cast.gm, "Two", title="Gossip", was="", key="k")
    write(cast.gm, "Two and three", title="Gossip", was="", key="k")
    assert list(cast.all(Page).values_list("text", flat=True)) == ["Two and three", "One"]


def test_a_first_save_that_was_undone_is_no_base(cast):
    cast.player.do("notes", cast.mercedes, text="One", was="", key="k")
    cast.gm.undo()
    cast.player.do("notes", cast.mercedes, text="One two", was="", key="k")
    assert cast.mercedes.notes == "One two"


def test_it_is_for_one_writer_and_a_few_sends(cast):
    for count in range(MOST_SENDS):
        cast.player.do("notes", cast.mercedes, text=str(count), was="", key="k")
    assert "already sent" in cast.player.refused("notes", cast.mercedes, text="More", was="", key="k")
    assert "already sent" in cast.gm.refused("notes", cast.mercedes, text="Mine", was="", key="k")
