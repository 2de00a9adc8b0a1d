"""Threads: making, closing and linking them, and who may know of them."""

from characters.models import Faction
from tests.support.cast import snapshot
from tests.support.crawling import text
from tests.support.threads import add_thread
from threads.models import Thread


def seen_by_players(cast):
    pages = [cast.player.read(route) for route in ("log", "threads", "calendar")]
    return text(" ".join([*pages, cast.tv.read("tv"), cast.player.read("search", q="gull")]))


def test_a_thread_is_secret_until_it_is_revealed(cast):
    thread = add_thread(cast, "Gull debt", steps=4, days_per_step=2)
    assert "Gull debt" in text(cast.gm.read("dashboard"))
    assert "Gull debt" not in seen_by_players(cast)
    assert cast.player.get("about", "thread", thread).status_code == 404
    assert cast.player.post("reveal_thread", thread).status_code == 403

    assert cast.gm.do("reveal_thread", thread) == "The party now knows of “Gull debt”, at 0 of 4."
    revealing = cast.last_event
    for page in (cast.player.read("log"), cast.tv.read("tv"), cast.player.read("threads")):
        assert f'id="thread-{thread.pk}"' in page
    assert cast.url("about", "thread", thread) in cast.player.read("search", q="gull")

    cast.gm.undo(revealing)
    assert "Gull debt" not in seen_by_players(cast)


def test_a_public_thread_keeps_its_secret_track_from_players(cast):
    thread = add_thread(cast, "Gull debt", reveal="", steps=7, unit="zzthreats", days_per_step=2, track_is_secret="on")
    before = seen_by_players(cast), text(cast.player.read("about", "thread", thread))
    cast.gm.do("move_track", thread, by=3)
    assert "Secret track · 3 of 7 zzthreats" in text(cast.gm.read("dashboard"))
    assert (seen_by_players(cast), text(cast.player.read("about", "thread", thread))) == before
    assert "zzthreats" not in " ".join(before)
    assert "is full" not in " ".join(before)
    assert "of 7 steps" not in cast.player.read("about", "thread", thread) + cast.tv.read("tv")


def test_a_thread_is_resolved_reopened_renamed_and_deleted(cast):
    thread = add_thread(cast, "Gull debt", reveal="", steps=4)
    cast.gm.do("save_page", title="Rumours", text="See [[Gull debt]].", audience="all")
    cast.gm.do("set_thread_status", thread, status="resolved")
    assert "“Gull debt” is resolved." in cast.player.log()
    assert f'id="thread-{thread.pk}"' not in cast.gm.read("dashboard")
    assert "Gull debt Resolved" in text(cast.player.read("threads"))
    assert "resolved already" in cast.gm.refused("set_thread_status", thread, status="resolved")
    assert "Reopen it first" in cast.gm.refused("move_track", thread, by=1)
    assert cast.gm.do("set_thread_status", thread, status="open") == "“Gull debt” is open again."

    cast.gm.do("rename_thread", thread, name="Gull ransom")
    page = text(cast.player.read("about", "thread", thread))
    assert "Gull ransom" in page
    assert "Mentioned in Rumours" in page

    before = snapshot()
    cast.gm.do("delete_thread", thread)
    assert not cast.all(Thread).exists()
    cast.gm.undo()
    assert snapshot() == before


def test_a_linked_thing_lists_the_threads_that_the_viewer_knows_of(cast):
    faction = cast.named(Faction, "The Order")
    add_thread(cast, "The open plot", reveal="", steps=4, description="Of [[The Order]].")
    add_thread(cast, "The secret plot", description="Of [[The Order]].")
    add_thread(cast, "The masked plot", reveal="", description="Whose? %%[[The Order]]%%")
    for_the_gm = text(cast.gm.read("about", "faction", faction))
    assert all(name in for_the_gm for name in ("The open plot", "The secret plot", "The masked plot"))
    for_a_player = text(cast.player.read("about", "faction", faction))
    assert "Threads The open plot 0 of 4" in for_a_player
    assert for_a_player.count(" plot") == 1


def test_what_cannot_be_a_thread_is_refused_in_words(cast):
    assert cast.gm.refused("add_thread", name=" ") == "Type a name."
    assert "plain text" in cast.gm.refused("add_thread", name="The %%traitor%%")
    for steps in (1, 13):
        assert "from 2 to 12" in cast.gm.refused("add_thread", name="Chase", steps=steps)
    assert "needs its steps" in cast.gm.refused("add_thread", name="Chase", days_per_step=3)
