"""Notes that the GM jots into the log."""

import pytest

from tests.support.crawling import route_of, visit


def test_a_note_is_secret_unless_it_is_told(cast):
    cast.gm.do("jot", text="The ferryman lied")
    cast.gm.do("jot", text="2*3*4 <b>ferries</b>", public="")
    assert "The ferryman lied" in cast.gm.log()
    assert cast.gm.read("log", kind="jotted notes").count("GM only") == 1
    assert "ferryman" not in cast.player.log()
    assert "2*3*4 <b>ferries</b>" in cast.player.log()
    cast.gm.undo()
    assert "ferries" not in cast.player.log()


def test_the_log_is_narrowed_to_notes_and_to_whom_they_link(cast):
    cast.gm.do("jot", text="[[Jane]] owes the ferryman")
    cast.gm.do("jot", text="Rain")
    for _ in range(2):  # The ledger repeats the last two actions.
        cast.gm.do("hurt", cast.mercedes, damage=1)
    assert "Rain" in cast.gm.read("log", kind="jotted notes")
    assert "Rain" not in cast.gm.read("log", kind="health")
    about_jane = cast.gm.read("log", character=cast.jane.pk)
    assert "Jane owes the ferryman" in about_jane
    assert "Rain" not in about_jane


@pytest.mark.parametrize(
    "secret", ["[[Vesk]]", "%%Vesk%%", "%%Vesk", "<!-- Vesk -->", "[[Vesk|a man]]", "![[Vesk.png]]"]
)
def test_a_public_note_tells_no_secret(cast, secret):
    cast.add("Vesk", is_npc=True, hidden=True)
    cast.gm.do("jot", text=f"[[Jane]] is watched {secret}", public="")
    assert "Jane is watched" in cast.player.log()
    assert "Vesk" not in cast.player.log()


@pytest.mark.parametrize("text", ["%%Vesk%%", ":::secret Vesk :::", "> [!secret] Vesk"])
def test_a_public_note_that_is_all_secret_is_refused(cast, text):
    assert "players would read nothing" in cast.gm.refused("jot", text=text, public="")


@pytest.mark.parametrize("text", ["Rain :::secret Vesk :::", "Rain [!secret] Vesk"])
def test_a_blocks_mark_within_a_public_note_tells_nothing(cast, text):
    cast.gm.post("jot", text=text, public="")
    assert "Vesk" not in cast.player.log()


def test_a_note_is_a_command(cast):
    note = "pay Jane 3s when she asks for it, but only if the ferry has come in by the time the bell rings"
    found = visit(cast.gm, f"{cast.url('search')}?q=note+{note.replace(' ', '+')}")
    secret, public = (form.values for form in found.forms if route_of(form.url) == "jot")
    assert (secret["text"], "public" in secret) == ([note], False)
    assert (public["text"], "public" in public) == ([note], True)
    assert "too long for this box" in cast.gm.read("search", q="jot " + "a" * 300)
    assert "Jot" not in cast.player.read("search", q="note rain")


@pytest.mark.parametrize("slip", ["Vesk", "Captain Vsek"])
def test_a_public_note_with_a_link_to_nothing_is_refused(cast, slip):
    cast.add("Captain Vesk", is_npc=True, hidden=True)
    assert f"Nothing is called “{slip}”" in cast.gm.refused("jot", text=f"Jane saw [[{slip}]]", public="")
    cast.gm.do("jot", text=f"Jane saw [[{slip}]]")
    assert slip not in cast.player.log()
