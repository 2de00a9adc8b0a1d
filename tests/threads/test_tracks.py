"""Progress tracks, moved by hand and by passing days."""

import pytest

from tests.support.crawling import text, visit
from tests.support.passing import pass_days, pass_single_days, preview
from tests.support.threads import add_thread, change_track, filled, track_form
from threads.models import Thread


def needs_you(cast):
    return text(cast.gm.read("dashboard").partition('id="needs-you"')[2].partition("</section>")[0])


def test_two_screens_that_move_a_track_both_count(cast):
    thread = add_thread(cast, "Chase", reveal="", steps=4, unit="streets")
    forms = [visit(cast.gm, cast.url("dashboard")).form("move_track") for _ in range(2)]
    for form in forms:
        cast.gm.do("move_track", thread, **form.values, by=1)
    assert "“Chase” advances to 2 of 4 streets." in cast.player.log()
    assert cast.gm.do("move_track", thread, by=-5) == "“Chase” falls back to 0 of 4 streets."
    assert "empty already" in cast.gm.refused("move_track", thread, by=-1)


@pytest.mark.parametrize(
    ("route", "values"),
    [("note_full_track", {}), ("set_thread_status", {"status": "resolved"}), ("move_track", {"by": -1})],
)
def test_a_full_track_only_tells_the_gm_until_it_is_dealt_with(cast, route, values):
    thread = add_thread(cast, "Chase", reveal="", steps=2)
    assert cast.gm.do("move_track", thread, by=5) == "“Chase” advances to 2 of 2. The track of “Chase” is full."
    assert "is full" not in cast.player.log()
    assert cast.named(Thread, "Chase").is_open
    assert "full already" in cast.gm.refused("move_track", thread, by=1)
    assert "Chase Its track is full" in needs_you(cast)
    cast.gm.do(route, thread, **values)
    assert "Chase" not in needs_you(cast)


@pytest.mark.parametrize("passing", [pass_days, pass_single_days])
def test_days_fill_a_track_however_they_are_passed(cast, passing):
    thread = add_thread(cast, "Scheme", steps=3, days_per_step=2)
    passing(cast, 5)
    assert filled(thread) == 2
    passing(cast, 1)
    assert filled(thread) == 3
    passing(cast, 4)
    assert cast.gm.log().count("is full") == 1
    assert "Scheme" not in cast.player.log()


def test_the_preview_the_table_and_the_calendar_foresee_it(cast):
    thread = add_thread(cast, "Scheme", steps=2, days_per_step=3)
    foreseen = text(preview(cast, 7).html)
    assert "“Scheme” advances to 1 of 2." in foreseen
    assert "The track of “Scheme” is full." in foreseen
    assert filled(thread) == 0
    assert "“Scheme” advances Secret · In 3 days" in text(cast.gm.read("dashboard"))
    assert "The track of “Scheme” is full" in text(cast.gm.read("calendar"))
    assert pass_days(cast, None).startswith("3 days pass.")
    cast.gm.undo()
    assert filled(thread) == 0
    assert pass_days(cast, None).startswith("3 days pass.")


def test_correcting_the_date_leaves_a_step_as_many_days_away(cast):
    thread = add_thread(cast, "Scheme", steps=4, days_per_step=7)
    pass_days(cast, 2)
    cast.gm.do("set_date", day=20, month=1, year=2)
    assert filled(thread) == 0
    assert pass_days(cast, None).startswith("5 days pass.")


def test_a_closed_thread_stands_still(cast):
    thread = add_thread(cast, "Scheme", steps=4, days_per_step=2)
    cast.gm.do("set_thread_status", thread, status="dropped")
    pass_days(cast, 6)
    cast.gm.do("set_thread_status", thread, status="open")
    pass_days(cast, 2)
    assert filled(thread) == 1


def test_a_track_is_added_changed_and_removed(cast):
    thread = add_thread(cast, "Ship", reveal="")
    assert "has no track" in cast.gm.refused("move_track", thread, by=1)
    assert change_track(cast, thread, steps=6, unit="planks") == "The track of “Ship” stands at 0 of 6 planks."
    on_another_screen = track_form(cast, thread)
    cast.gm.do("move_track", thread, by=5)
    assert "stands at 4 of 4 planks. The track of “Ship” is full." in change_track(cast, thread, steps=4)
    told = cast.gm.do("save_track", thread, **on_another_screen | {"days_per_step": 7})
    assert told == "The track of “Ship” stands at 4 of 4 planks, and fills a step every 7 days."
    cast.gm.do("remove_track", thread)
    assert "planks" not in cast.player.read("threads")
    assert "taken away" in cast.gm.refused("save_track", thread, **on_another_screen | {"unit": "ribs"})


def test_undoing_the_showing_of_a_track_takes_its_line_back(cast):
    thread = add_thread(cast, "Ship", reveal="", steps=6, unit="planks", track_is_secret="on")
    change_track(cast, thread, track_is_secret=None)
    assert "0 of 6 planks" in cast.player.log()
    cast.gm.undo()
    assert "planks" not in cast.player.log()


def test_an_undo_cannot_leave_more_filled_than_there_are_steps(cast):
    thread = add_thread(cast, "Ship", steps=3)
    change_track(cast, thread, steps=8)
    lengthening = cast.last_event
    cast.gm.do("move_track", thread, by=5)
    assert "more steps filled than it has" in cast.gm.refused("undo", lengthening.number)


def test_an_undo_cannot_leave_a_pace_without_a_track(cast):
    thread = add_thread(cast, "Ship")
    change_track(cast, thread, steps=8)
    adding = cast.last_event
    change_track(cast, thread, days_per_step=2)
    assert "no step to fall due" in cast.gm.refused("undo", adding.number)


def test_a_command_advances_a_track(cast):
    thread = add_thread(cast, "Who holed the Gannet?", steps=6, unit="clues")
    page = visit(cast.gm, f"{cast.url('search')}?q=advance+gannet+2")
    assert "From 0 of 6 clues to 2." in page.html
    cast.gm.do("move_track", thread, **page.form("move_track").values)
    assert filled(thread) == 2
    assert "Pass 3 days" in cast.gm.read("search", q="advance 3 days")


def test_the_preview_says_where_each_track_ends_up(cast):
    add_thread(cast, "Wreck", reveal="", steps=8, unit="weeks", days_per_step=7)
    add_thread(cast, "Scheme", steps=2, days_per_step=3)
    add_thread(cast, "Winter", steps=2, days_per_step=90)
    outcome = text(cast.gm.read("preview", days=15).partition("What it comes to")[2].partition("Day by day")[0])
    assert outcome == "“Scheme”: 0 → 2 of 2. Fills Secret “Wreck”: 0 → 2 of 8 weeks."


def test_a_chase_comes_before_tracks_that_fill_by_days(cast):
    add_thread(cast, "Chase", steps=4)
    add_thread(cast, "Scheme", steps=4, days_per_step=7)
    add_thread(cast, "Riddle")
    card = cast.gm.read("dashboard").partition('id="threads"')[2]
    assert card.index("Chase") < card.index("Scheme") < card.index("Riddle")
