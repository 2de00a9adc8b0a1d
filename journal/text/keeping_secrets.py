"""Keeps secret passages whole, and in their places, while the text around them changes."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate

from campaigns.text import passages
from campaigns.text.diffing import edits
from campaigns.text.merging import merge
from campaigns.text.passages import FRONT_MATTER, Secret
from campaigns.web.fields import LONG_TEXT
from journal.text.links import LINK
from journal.text.newly_secret import with_hidden_words_settled
from journal.text.stand_ins import StandIns
from rulebook.errors import RuleError

_LAYOUT = re.compile(r"[\s>*+#-]+|\[[ xX]\]|(?<![0-9])[0-9]++[.)]")


def with_open_front_matter(text: str) -> str:
    """Front matter is secret only at the very start. So a player's is stored after a line break."""
    if FRONT_MATTER.match(text):
        return f"\n{text}"
    return text


def with_secrets_of(stored: str, edited: str) -> str:
    """A player's new text, with the secret passages of the stored one put back."""
    public, secrets = passages.split(stored)
    if not secrets:
        return with_open_front_matter(edited)
    if edited == public.strip():
        return stored
    edited += "\n"
    placed = _placed(secrets, public, edited)
    if passages.is_left_open(stored):
        placed[-1] = placed[-1]._replace(place=len(edited))
    placed.sort(key=lambda secret: secret.place)
    for spaced in (False, True):
        text = _with_secrets_inserted(edited, placed, spaced)
        if not FRONT_MATTER.match(stored):
            text = with_open_front_matter(text)
        what_players_get, _ = passages.split(text)
        if _LAYOUT.sub("", what_players_get) == _LAYOUT.sub("", edited):
            return text
    raise RuleError("That could not be fitted into the page. Look for a stray ` or :::, or ask the GM.", "text")


def _placed(secrets: list[Secret], old: str, new: str) -> list[Secret]:
    """Each secret at its place in the new text: after the words that it followed."""
    changes = edits(old, new)
    starts = [edit.start for edit in changes]
    growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in changes)]
    old_lines = _Lines(old)
    new_lines = _Lines(new)
    link_spans = [found.span() for found in LINK.finditer(new)]
    placed = []
    for secret in secrets:
        before = bisect_left(starts, secret.place)
        place = secret.place + growth[before]
        if before and changes[before - 1].end > secret.place:  # What stood around it is replaced.
            place = changes[before - 1].end + growth[before]
        line_start, line = old_lines.at(secret.place)
        if not secret.is_block and line in old_lines.unique and line in new_lines.unique:
            place = new_lines.unique[line] + secret.place - line_start  # It goes where its line goes.
        elif secret.is_block:
            place = new_lines.next_start(place)
        elif secret.place > line_start and new_lines.next_start(place) == place:  # Its line is gone.
            secret = secret._replace(text=f"{secret.text.strip()}\n")
        links_before = bisect_left(link_spans, (place, 0))
        if links_before:  # It must not land inside a link.
            _, link_end = link_spans[links_before - 1]
            place = max(place, link_end)
        placed.append(secret._replace(place=place))
    return placed


class _Lines:
    """A text's lines, found by a place in it. `unique` has the start of each line that occurs only once."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]
        counts = Counter(self._lines)
        self.unique = {line: start for line, start in zip(self._lines, self._starts, strict=True) if counts[line] == 1}

    def at(self, place: int) -> tuple[int, str]:
        index = bisect_right(self._starts, place) - 1
        return self._starts[index], self._lines[index]

    def next_start(self, place: int) -> int:
        return self._starts[bisect_left(self._starts, place)]


def _with_secrets_inserted(text: str, secrets: list[Secret], spaced: bool) -> str:
    """`spaced` keeps the words beside a passage from running into it, as a line right after a callout would."""
    parts = []
    done = 0
    for secret in secrets:
        parts.append(text[done : secret.place])
        if not spaced:
            parts.append(secret.text)
        elif secret.is_block:
            parts.append(secret.text.rstrip("\n") + "\n\n")
        else:
            parts.append(f" {secret.text.strip()} ")
        done = secret.place
    return ("".join(parts) + text[done:]).rstrip()


def merge_keeping_passages_whole(base: str, theirs: str, mine: str, most: int = LONG_TEXT) -> str:
    """Each secret passage counts as one word, so that no merge can part secret words from their marks."""
    if theirs == base:
        return mine
    stand_ins = StandIns()
    shortened = map(stand_ins.shortened, (base, theirs, mine))
    merged = merge(*with_hidden_words_settled(stand_ins, *shortened), most)
    # A passage that one side left open would pair off with the other side's marks, so it goes last.
    for text in (theirs, mine):
        if passages.is_left_open(text):
            start, end = passages.find(text)[-1]
            left_open = stand_ins.for_passage(text[start:end])
            if left_open in merged and not merged.endswith(left_open):
                merged = f"{merged.replace(left_open, '')}\n\n{left_open}"
    return stand_ins.restored(merged)


def merge_around(hidden: str, base: str, theirs: str, mine: str, most: int) -> tuple[str, str]:
    """A player's merge, of texts without secrets: what stays open, and what they wrote among the `hidden` words."""
    stand_ins = StandIns()
    ending = f"\n{stand_ins.for_passage(f'%% {passages.escaped(hidden)} %%')}"
    base, theirs, mine = (f"{stand_ins.shortened(text)}\n" for text in (base, theirs, mine))
    merged = merge(*with_hidden_words_settled(stand_ins, base, theirs + ending, mine), most)
    public, secrets = passages.split(stand_ins.restored(merged.replace(ending.strip(), "")))
    return public.strip(), "\n".join(secret.text.strip() for secret in secrets)


def with_secret_added(text: str, comments: str) -> str:
    """They go in a fence, since a comment that the text left open would pair off with their marks."""
    if not comments:
        return text
    return f"{text}\n\n:::secret\n{comments}\n:::"
