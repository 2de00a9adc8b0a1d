"""An undo never shows players what was written while they could not read it."""

import pytest

from campaigns.log.action import acting
from campaigns.models import Event
from characters.models import Character, Faction, Tie
from cities.models import Block, City, Hook
from journal.models import Showing
from tests.support.threads import add_thread, change_track
from threads.models import Thread

IN_THE_WAY = "came later and is in the way"


def last_number(cast):
    return Event.objects.filter(campaign=cast.campaign).latest("number").number


def write(cast, row, **values):
    with acting(cast.gm.member) as action:
        type(row).objects.filter(pk=row.pk).update(**values)
        action.tell("world", "Something changes.")
    return action.event.number


def test_a_threads_secret_name_does_not_come_back_after_its_reveal(cast):
    thread = add_thread(cast, "Vesk poisons the duke")
    cast.gm.do("rename_thread", thread, name="The duke is ill")
    renaming = last_number(cast)
    cast.gm.do("reveal_thread", thread)
    assert f"{IN_THE_WAY}: “The party now knows" in cast.gm.refused("undo", renaming)
    cast.gm.undo()
    cast.gm.do("undo", renaming)
    assert cast.all(Thread).get().name == "Vesk poisons the duke"


def test_a_track_that_was_made_secret_stays_so_after_the_reveal(cast):
    thread = add_thread(cast, "Scheme", steps=4)
    change_track(cast, thread, track_is_secret="on")
    saving = last_number(cast)
    cast.gm.do("reveal_thread", thread)
    assert IN_THE_WAY in cast.gm.refused("undo", saving)


def test_a_move_can_still_be_undone_after_the_reveal(cast):
    thread = add_thread(cast, "Scheme", steps=4)
    cast.gm.do("move_track", thread, by=1)
    moving = last_number(cast)
    cast.gm.do("reveal_thread", thread)
    cast.gm.do("undo", moving)
    assert cast.all(Thread).get().filled == 0


@pytest.mark.parametrize(
    ("model", "switch", "hiding", "column", "secret", "harmless"),
    [
        (Thread, "secret", True, "description", "He did it", "Who did it?"),
        (Thread, "track_is_secret", True, "unit", "murders", "steps"),
        (Character, "hidden", True, "name", "The heir", "A beggar"),
        (Character, "hidden", True, "want_is_secret", False, True),
        (Character, "want_is_secret", True, "want", "The throne", "Bread"),
        (Faction, "secret", True, "name", "The poisoners", "The cooks"),
        (City, "revealed", False, "name", "Trap", "Haven"),
        (Block, "revealed", False, "name", "The den", "The inn"),
        (Hook, "revealed", False, "text", "He did it", "Who did it?"),
    ],
)
def test_what_is_written_in_secret_is_published_by_no_undo(demo, model, switch, hiding, column, secret, harmless):
    row = demo.all(model).first()
    write(demo, row, **{switch: hiding, column: secret})
    rewording = write(demo, row, **{column: harmless})
    write(demo, row, **{switch: not hiding})
    assert IN_THE_WAY in demo.gm.refused("undo", rewording)
    hidden_again = write(demo, row, **{switch: hiding})
    write(demo, row, **{column: secret})
    assert IN_THE_WAY in demo.gm.refused("undo", hidden_again)


def test_a_tie_that_was_made_secret_stays_so_after_its_person_is_revealed(demo):
    tie = demo.all(Tie).first()
    write(demo, tie.character, hidden=True)
    write(demo, tie, secret=False)
    hiding = write(demo, tie, secret=True)
    write(demo, tie.character, hidden=False)
    assert IN_THE_WAY in demo.gm.refused("undo", hiding)


def test_a_hook_that_was_hidden_stays_so_after_its_block_is_revealed(demo):
    hook = demo.all(Hook).first()
    write(demo, hook.block, revealed=False)
    write(demo, hook, revealed=True)
    hiding = write(demo, hook, revealed=False)
    write(demo, hook.block, revealed=True)
    assert IN_THE_WAY in demo.gm.refused("undo", hiding)


def test_old_words_do_not_come_back_to_someone_who_was_glimpsed(cast):
    spy = cast.add("Spy", is_npc=True, hidden=True, description="The heir")
    rewording = write(cast, spy, description="A beggar")
    with acting(cast.gm.member) as action:
        glimpse = {"number": action.event.number, "day": action.today, "basis": Showing.Basis.GLIMPSE}
        Showing.objects.create(campaign=cast.campaign, character=spy, on_tv=True, **glimpse)
    assert IN_THE_WAY in cast.gm.refused("undo", rewording)
