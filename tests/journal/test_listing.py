"""Packed texts answer as a plain list would."""

from hypothesis import given
from hypothesis import strategies as st

from journal.queries.listing import PackedTexts

TEXTS = st.text("aé ガ", max_size=4)


@given(st.lists(TEXTS, max_size=6), st.lists(TEXTS, min_size=1, max_size=2))
def test_they_are_read_and_searched_as_a_list_is(texts, words):
    packed = PackedTexts(texts)
    assert [packed[position] for position in range(len(texts))] == texts
    assert packed.as_set() == set(texts)
    assert list(packed.positions_of(words[0])) == [place for place, text in enumerate(texts) if text == words[0]]
    with_words = [place for place, text in enumerate(texts) if all(word in text for word in words)]
    assert list(packed.positions_with(words)) == with_words
