"""The GM's key for "Undo the latest" sends the number of the toast that is showing."""


def save_notes(table):
    table.gm.do("gm_notes", table.mercedes, text="Owes the ferryman", was="")
    return table.last_event.number


def test_it_undoes_saved_notes_while_their_toast_shows(table):
    table.gm.do("hurt", table.mercedes, damage=1)
    table.gm.do("undo", toast=save_notes(table))
    assert (table.mercedes.gm_notes, table.mercedes.damage) == ("", 1)


def test_it_undoes_what_a_player_did_since_the_toast(table):
    toast = save_notes(table)
    table.player.do("roll_dice", dice="1d4")
    assert table.gm.do("undo", toast=toast).startswith("Undone: Mercedes rolls 1d4")
    assert table.mercedes.gm_notes == "Owes the ferryman"


def test_it_passes_over_notes_without_their_toast(table):
    table.gm.do("hurt", table.mercedes, damage=1)
    save_notes(table)
    table.gm.do("undo", toast="")
    assert (table.mercedes.gm_notes, table.mercedes.damage) == ("Owes the ferryman", 0)
