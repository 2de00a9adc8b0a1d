"""A rewind keeps what was written since, or says beforehand that it goes."""

from journal.models import Page
from tests.support.undoing import rewind

WARNING = "These notes go too"


def test_notes_on_someone_who_goes_are_listed_and_come_back_with_them(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    made = cast.last_event
    cast.gm.do("gm_notes", vesk, text="Owes the ferryman")
    cast.player.do("notes", cast.mercedes, text="Mine")
    listing = cast.gm.read("rewind_panel", made.number)
    assert WARNING in listing
    assert "notes on Vesk saved" in listing
    assert "Notes on Mercedes" not in listing
    rewind(cast, made)
    assert cast.mercedes.notes == "Mine"
    cast.gm.undo()
    assert cast.character("Vesk").gm_notes == "Owes the ferryman"


def test_notes_stay_on_someone_who_was_deleted_and_brought_back(cast):
    cast.gm.do("delete_character", cast.jane)
    deleted = cast.last_event
    cast.gm.undo()
    cast.other.do("notes", cast.jane, text="Still here")
    assert WARNING not in cast.gm.read("rewind_panel", deleted.number)
    rewind(cast, deleted)
    assert cast.jane.notes == "Still here"


def test_a_page_about_someone_who_goes_stays(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    made = cast.last_event
    cast.gm.do("save_page", title="Plots", text="[[Vesk]] owes the ferryman", audience="private")
    assert WARNING not in cast.gm.read("rewind_panel", made.number)
    rewind(cast, made)
    page = cast.gm.read("page", cast.all(Page).get(title="Plots"))
    assert "Vesk" in page
    assert "owes the ferryman" in page
