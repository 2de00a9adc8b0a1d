"""Footnotes, highlights, and what the GM is shown beside a text."""

import pytest

from tests.support.writing import all_that_is_sent, article, results, retype, typed, words, write


def test_a_footnote_is_laid_out_where_it_is_defined(cast):
    page = write(cast.gm, "Ale[^1] and[^<b>].\n\n:::secret\nzzz\n:::\n\n[^1]: Watered\n[^<b>]: *Stale* bread")
    for reader in (cast.gm, cast.player):
        html = article(reader, page)
        assert "Ale<sup>[1]</sup> and<sup>[&lt;b&gt;]</sup>" in html
        assert '<div class="footnote"><sup>[1]</sup><div><p>Watered</p>' in html
        assert "<em>Stale</em>" in html


@pytest.mark.parametrize("secret", ["%%A spy[^Spy]%%", "> [!secret]\n> A spy[^spy]"])
def test_the_footnote_of_a_secret_passage_is_secret_wherever_it_is_defined(cast, secret):
    notes = "[^spy]: zzz\nzzz[^2]\n\n    zzz\n[^1]: Watered\n\n[^2]: zzz\n\nEnd"
    page = write(cast.gm, f"Ale[^1]\n\n{secret}\n\n{notes}")
    assert "zzz" not in all_that_is_sent(cast.player, page)
    assert "Notes" not in results(cast.player, "zzz")
    retype(cast.player, page, "Ale", "Beer")
    assert "zzz" not in all_that_is_sent(cast.player, page)
    assert "Watered" in words(cast.player, page)
    assert typed(cast.gm, page).endswith(notes)
    assert words(cast.gm, page).count("zzz") == 4


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a ==b **c**== d", "a <mark>b <strong>c</strong></mark> d"),
        ("==a== ==b==", "<mark>a</mark> <mark>b</mark>"),
        ("a == b == c", "a == b == c"),
        ("==a *b== c*", "==a <em>b== c</em>"),
        (r"\==a== `==b==`", "==a== <code>==b==</code>"),
    ],
)
def test_highlights(cast, text, html):
    assert article(cast.player, write(cast.gm, text)).strip() == f"<p>{html}</p>"


@pytest.mark.parametrize("marks", ["[^" * 2000, "==a" * 12_000], ids=["footnotes", "highlights"])
def test_they_count_against_the_allowance(cast, marks):
    assert "as-typed" in article(cast.player, write(cast.gm, marks))


def test_an_untitled_secret_callout_is_called_secret_once(cast):
    assert words(cast.gm, write(cast.gm, "> [!secret]\n> A spy")).lower().count("secret") == 1


def test_a_page_without_readers_has_no_remarks_about_them(cast):
    cast.add("Vesk", is_npc=True, hidden=True)
    page = write(cast.gm, "[[Vesk]], [[Vesk|he]], [[Nobody]] [[Vesk.png]]", audience="private")
    assert words(cast.gm, page) == "Vesk, he, Nobody leads nowhere: create it Vesk.png leads nowhere"


def test_a_footnote_within_a_secret_passage_hides_nothing_after_it(cast):
    assert words(cast.player, write(cast.gm, ":::secret\nzzz[^1]\n[^1]: zzz\n:::\nOpen")) == "Open"
