"""A rewind keeps what was written since, or says beforehand that it goes."""

from play.models import Page
from tests.test_undo import rewind

WARNING = "These notes go too"


def test_notes_on_someone_who_goes_are_listed_and_come_back_with_them(table):
    vesk = table.add("Vesk", is_npc=True, hidden=True)
    made = table.last_event
    table.gm.do("gm_notes", vesk, text="Owes the ferryman")
    table.player.do("notes", table.mercedes, text="Mine")
    listing = table.gm.read("rewind_panel", made.number)
    assert WARNING in listing
    assert "notes on Vesk saved" in listing
    assert "Notes on Mercedes" not in listing
    rewind(table, made)
    assert table.mercedes.notes == "Mine"
    table.gm.undo()
    assert table.character("Vesk").gm_notes == "Owes the ferryman"


def test_notes_stay_on_someone_who_was_deleted_and_brought_back(table):
    table.gm.do("delete_character", table.jane)
    deleted = table.last_event
    table.gm.undo()
    table.other.do("notes", table.jane, text="Still here")
    assert WARNING not in table.gm.read("rewind_panel", deleted.number)
    rewind(table, deleted)
    assert table.jane.notes == "Still here"


def test_a_page_about_someone_who_goes_stays(table):
    table.add("Vesk", is_npc=True, hidden=True)
    made = table.last_event
    table.gm.do("save_page", title="Plots", text="[[Vesk]] owes the ferryman", audience="private")
    assert WARNING not in table.gm.read("rewind_panel", made.number)
    rewind(table, made)
    page = table.gm.read("page", table.all(Page).get(title="Plots"))
    assert "Vesk" in page
    assert "owes the ferryman" in page
