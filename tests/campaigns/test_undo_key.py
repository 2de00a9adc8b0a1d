"""The GM's key for "Undo the latest" sends the number of the toast that is showing."""

from tests.support.pictures import sent_for_a_text


def save_notes(cast):
    cast.gm.do("gm_notes", cast.mercedes, text="Owes the ferryman", was="")
    return cast.last_event.number


def test_it_undoes_saved_notes_while_their_toast_shows(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    cast.gm.do("undo", toast=save_notes(cast))
    assert (cast.mercedes.gm_notes, cast.mercedes.damage) == ("", 1)


def test_it_undoes_what_a_player_did_since_the_toast(cast):
    toast = save_notes(cast)
    cast.player.do("roll_dice", dice="1d4")
    assert cast.gm.do("undo", toast=toast).startswith("Undone: Mercedes rolls 1d4")
    assert cast.mercedes.gm_notes == "Owes the ferryman"


def test_it_passes_over_notes_without_their_toast(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    save_notes(cast)
    cast.gm.do("undo", toast="")
    assert (cast.mercedes.gm_notes, cast.mercedes.damage) == ("Owes the ferryman", 0)


def test_it_and_the_ledger_pass_over_a_picture_that_was_sent_for_a_text(cast):
    cast.gm.do("hurt", cast.mercedes, damage=1)
    hurting = cast.last_event
    sent_for_a_text(cast.gm)
    latest = cast.gm.get("dashboard").text.partition('id="ledger-latest"')[2].partition('id="ledger-earlier"')[0]
    assert cast.url("undo", hurting.number) in latest
    cast.gm.do("undo", toast="")
    assert cast.mercedes.damage == 0
