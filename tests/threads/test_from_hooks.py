"""A thread that is made from a hook, and the hook's words."""

import pytest

from campaigns.log.action import acting
from cities.models import Block, City, Hook, Neighborhood
from tests.support.crawling import text
from threads.models import Thread


@pytest.fixture
def block(cast):
    with acting(cast.gm.member):
        for model in (City, Neighborhood, Block):
            cast.all(model).update(revealed=True)
    return cast.named(Block, "The Eel Market")


def add_hook(cast, block, words="Zzletters travel inside eels. One was just sold."):
    cast.gm.do("add_hook", block, text=words)
    return cast.all(Hook).latest("pk")


def thread_from(cast, hook):
    cast.gm.do("thread_from_hook", hook)
    return cast.all(Thread).latest("pk")


def page_of(someone, block):
    return someone.read("city", block.neighborhood.city_id, block=block.pk)


def test_one_tap_makes_one_thread_which_the_hook_leads_to(cast, block):
    hook = add_hook(cast, block)
    thread = thread_from(cast, hook)
    assert (thread.name, thread.secret) == ("Zzletters travel inside eels", True)
    assert "has a thread already" in cast.gm.refused("thread_from_hook", hook)
    page = page_of(cast.gm, block)
    assert cast.url("thread_from_hook", hook) not in page
    assert "Threads Zzletters travel inside eels" in text(page)
    assert "One was just sold." in cast.gm.read("about", "thread", thread)
    cast.gm.do("delete_thread", thread)
    assert cast.url("thread_from_hook", hook) in page_of(cast.gm, block)


def test_a_hidden_hooks_words_do_not_come_out_with_its_thread(cast, block):
    thread = thread_from(cast, add_hook(cast, block))
    assert "still secret" in cast.gm.refused("reveal_thread", thread)
    cast.gm.do("rename_thread", thread, name="Odd eels")
    renaming = cast.last_event
    cast.gm.do("reveal_thread", thread)
    seen = cast.player.read("about", "thread", thread) + page_of(cast.player, block) + cast.player.log()
    assert "Odd eels" in seen
    assert "Zzletters" not in seen
    assert "would be read by more people" in cast.gm.refused("undo", renaming.number)


def test_a_revealed_hooks_thread_is_public_and_is_hidden_with_it(cast, block):
    hook = add_hook(cast, block, "Zzletters %%from the zzduke%% travel.")
    cast.gm.do("reveal_hook", hook)
    revealing = cast.last_event
    thread = thread_from(cast, hook)
    assert "Zzletters travel" in cast.player.read("threads")
    assert "zzduke" not in cast.player.read("about", "thread", thread)
    assert "hidden hook's words" in cast.gm.refused("undo", revealing.number)
    cast.gm.do("hide_hook", hook)
    assert "Zzletters" not in cast.player.read("threads")


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("%%All secret.%%", "A loose end"),
        ("Who rang? Nobody.", "Who rang?"),
        ("The watch has left the market, and nobody will say who pays them for it", "The watch has left the market"),
        ("eel " * 40, "eel " * 14 + "eel…"),
    ],
)
def test_any_hook_gives_a_name(cast, block, words, name):
    assert thread_from(cast, add_hook(cast, block, words)).name == name
