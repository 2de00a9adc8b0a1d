"""One side makes words secret while the other edits them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.text import passages
from journal.text.keeping_secrets import merge_keeping_passages_whole
from tests.support.writing import opened, retype, typed, words, write

BAR = "A loud bar. The maid is a thief. Ale is cheap."
MARKUP = [
    "%%{}%%",
    "<!-- {} -->",
    "\n:::secret\n{}\n:::\n",
    "\n> [!secret]\n> {}\n\n",
    "\n```ad-secret\n{}\n```\n",
    "\n[//]: # ({})\n",
]


def in_either_order(base, one, other):
    return [merge_keeping_passages_whole(base, one, other), merge_keeping_passages_whole(base, other, one)]


@pytest.mark.parametrize("is_hidden_first", [True, False])
def test_a_word_added_to_a_sentence_that_was_just_made_secret_joins_it(cast, is_hidden_first):
    page = write(cast.gm, BAR)
    form = opened(cast.gm, page)
    saves = [("a thief", "a clever thief"), ("The maid is a thief.", "%%The maid is a thief.%%")]
    if is_hidden_first:
        saves.reverse()
    for old, new in saves:
        retype(cast.gm, page, old, new, form)
    assert words(cast.player, page) == "A loud bar. Ale is cheap."
    assert typed(cast.gm, page) == "A loud bar. %%The maid is a clever thief.%% Ale is cheap."


@pytest.mark.parametrize("markup", [*MARKUP, "%%{}"])
def test_a_players_edit_to_a_sentence_that_was_just_made_secret_is_kept_for_the_gm(cast, markup):
    page = write(cast.gm, BAR)
    form = opened(cast.player, page)
    retype(cast.gm, page, "The maid is a thief.", markup.format("The maid is a thief."))
    retype(cast.player, page, "loud bar. The maid is a", "noisy bar. The maid is a clever", form)
    assert words(cast.player, page).startswith("A noisy bar.")
    assert not any(word in words(cast.player, page) for word in ("maid", "clever", "thief"))
    assert "clever thief" in typed(cast.gm, page)


def test_a_player_cannot_test_a_guess_by_claiming_to_have_edited_it(cast):
    page = write(cast.gm, "A loud bar. %%The maid is a thief.%% Ale is cheap.")
    form = {**opened(cast.player, page), "was": BAR, "text": BAR.replace("a thief", "a clever thief")}
    cast.player.do("save_page", page, **form)
    assert "clever thief" in words(cast.player, page)


@pytest.mark.parametrize(
    "hidden",
    [
        "A loud bar. Ale is cheap.\n\n> [!secret]\n> The maid is a thief.",
        "A loud bar. %%She steals.%% Ale is cheap.",
        "A loud bar. %%The maid is a thief. Ale is cheap.",
        "---\nA loud bar. The maid is a thief.\n---\nAle is cheap.",
    ],
)
@pytest.mark.parametrize(
    "edited", [BAR.replace("a thief", "a clever thief"), "A loud bar. Ale is cheap.\n\nThe maid is a clever thief."]
)
def test_words_stay_secret_when_either_side_moves_or_rewords_them(hidden, edited):
    for merged in in_either_order(BAR, hidden, edited):
        assert "clever" in merged
        assert not any(word in passages.split(merged)[0] for word in ("maid", "clever", "thief"))


def test_an_edit_elsewhere_stays_open():
    hidden = BAR.replace("The maid is a thief.", "%%The maid is a thief.%%")
    assert set(in_either_order(BAR, hidden, BAR.replace("cheap", "a penny"))) == {hidden.replace("cheap", "a penny")}


@given(st.data())
def test_no_word_that_one_side_hid_is_open_after_a_merge_and_no_new_word_is_lost(data):
    base = [f"w{number}x" for number in range(8)]
    gaps = data.draw(st.lists(st.sampled_from([" ", ". ", "\n", "\n\n"]), min_size=8, max_size=8))
    hidden, added = set(), set()

    def joined(parts):
        return "".join(part + gap for part, gap in zip(parts, gaps, strict=True) if part).strip()

    def hide(parts):
        start = data.draw(st.integers(0, 7))
        end = data.draw(st.integers(start + 1, 8))
        inside = " ".join(parts[start:end])
        hidden.update(inside.split())
        parts[start:end] = [data.draw(st.sampled_from(MARKUP)).format(inside), *[""] * (end - start - 1)]
        return start, end

    one, other = list(base), list(base)
    start, end = hide(one)
    for place in data.draw(st.sets(st.integers(0, 7), max_size=3)):
        other[place] = data.draw(st.sampled_from([f"n{place}x", f"{base[place]} n{place}x"]))
        added.add(f"n{place}x")
        if start < place < end - 1:
            hidden.add(f"n{place}x")
    if data.draw(st.booleans()):
        hide(other)
    for merged in in_either_order(joined(base), joined(one), joined(other)):
        assert [word for word in hidden if word in passages.split(merged)[0]] == []
        assert [word for word in added if word not in merged] == []
