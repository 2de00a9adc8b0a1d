"""Two people write in one text at once, and no typed word is lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.models import Recording
from campaigns.text import passages
from campaigns.text.diffing import edits
from campaigns.text.merging import merge
from journal.text.keeping_secrets import merge_keeping_passages_whole
from tests.support.writing import opened, retype, typed, words, write

TEXTS = st.text("ab -\n道", max_size=30)


@given(TEXTS, TEXTS)
def test_the_edits_turn_the_old_text_into_the_new(old, new):
    text = old
    for start, end, replacement in reversed(edits(old, new)):
        text = text[:start] + replacement + text[end:]
    assert text == new


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "merged"),
    [
        ("a b c", "x a b c", "a b c y", "x a b c y"),
        ("a b c", "a x c", "a x c d", "a x c d"),
        ("a\nb\nc\nd", "a\nc\nd", "a\nb\nc", "a\nc"),
        ("The dog barks.\n# End", "The cat barks.\n# End", "# End", "The cat barks.\n# End"),
        ("", "theirs", "mine", "theirs\nmine"),
    ],
)
def test_what_a_merge_gives(base, theirs, mine, merged):
    assert merge(base, theirs, mine) == merged


@given(st.data())
def test_a_merge_by_two_gms_uncovers_no_secret(data):
    pieces = ["open", "words", "\n", "\n\n", "%%zzz%%", "\n:::secret\nzzz\n:::\n", "\n> [!secret]\n> zzz\n\n"]
    base, theirs, mine = (" ".join(data.draw(st.lists(st.sampled_from(pieces), max_size=6))) for _ in range(3))
    assert "zzz" not in passages.split(merge_keeping_passages_whole(base, theirs, mine))[0]


def test_two_comments_that_a_merge_brings_together_stay_two():
    assert merge_keeping_passages_whole("open", "\n %%a%%", "%%b%%") == "\n %%a%% %%b%%"


def test_two_people_each_add_a_word_to_long_notes(cast):
    was = "We rode on. " * 875 + "End"
    cast.other.do("notes", cast.jane, text=was, was="")
    cast.gm.do("notes", cast.jane, text=f"First {was}", was=was)
    assert "together with" in cast.other.do("notes", cast.jane, text=f"{was} last", was=was)
    assert cast.jane.notes == f"First {was} last"
    cast.other.do("notes", cast.jane, text="Short", was=cast.jane.notes)
    assert cast.jane.notes == "Short"


def test_notes_that_two_saves_made_too_long_can_be_saved_but_not_grown(cast):
    cast.gm.do("notes", cast.jane, text="a" * 15_000, was="")
    cast.other.do("notes", cast.jane, text="b" * 15_000, was="")
    both = cast.jane.notes
    cast.other.do("notes", cast.jane, text=both.replace("a", "c"), was=both)
    assert "20,000 characters" in cast.other.refused("notes", cast.jane, text=f"{both}!", was=cast.jane.notes)


def test_an_npc_is_revealed_while_a_player_edits_a_line_that_links_to_it(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "Ask [[Vesk]] about it.")
    form = opened(cast.player, page)
    cast.gm.do("reveal", vesk)
    retype(cast.player, page, "it.", "the ship.", form)
    assert typed(cast.player, page) == "Ask [[Vesk]] about the ship."


def test_an_npc_is_revealed_while_a_player_moves_its_link(cast):
    vesk = cast.add("Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "[[Vesk]] owns the old ship")
    form = opened(cast.player, page)
    link = form["text"][0].removesuffix(" owns the old ship")
    cast.gm.do("reveal", vesk)
    cast.player.do("save_page", page, **{**form, "text": f"Who owns the old ship? {link}"})
    assert typed(cast.player, page) == "Who owns the old ship? [[Vesk]]"


def test_a_page_is_made_private_while_a_player_edits_it(cast):
    page = write(cast.gm, "One")
    form = opened(cast.player, page)
    cast.gm.do("save_page", page, **{**opened(cast.gm, page), "audience": "private"})
    response = cast.player.post("save_page", page, **{**form, "text": "One two"})
    assert (response.status_code, "HX-Redirect" in response.headers) == (404, False)
    assert "no longer shared with you" in response.json()["errors"]["text"][0]
    assert words(cast.gm, page) == "One"


def test_a_save_is_merged_before_the_lock_and_again_only_if_another_came_between(cast, monkeypatch):
    page = write(cast.gm, "a b c")
    gms, players, was_locked = opened(cast.gm, page), opened(cast.player, page), []

    def merge_while_the_gm_saves(*texts):
        was_locked.append(Recording.objects.exists())
        if len(was_locked) == 1:
            retype(cast.gm, page, "a", "x", gms)
        return merge(*texts)

    monkeypatch.setattr("journal.queries.editing.merge", merge_while_the_gm_saves)
    retype(cast.player, page, "c", "y", players)
    assert words(cast.gm, page) == "x b y"
    assert was_locked == [False, True]


def test_a_text_past_the_limit_is_refused_before_it_is_read(cast, monkeypatch):
    read = []
    monkeypatch.setattr(passages, "find", lambda text: read.append(len(text)) or [])
    assert "200,000" in cast.player.refused("save_page", title="Long", text=":" * 200_001, audience="all")
    assert "reload" in cast.player.refused("save_page", title="Long", was=":" * 400_001, audience="all")
    assert max(read, default=0) == 0
