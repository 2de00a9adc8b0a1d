"""Two people's changes to one text, with neither's words lost."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from campaigns.text.diffing import WORD_OF_LETTERS, Edit, edits
from campaigns.web.fields import LONG_TEXT
from rulebook.errors import RuleError

SHORT_LINE = 120


def require_fits(text: str, was: str, current: str, holder: str = "A page", most: int = LONG_TEXT) -> None:
    """A text that two saves together made longer than the limit can still be saved, as long as it does not grow."""
    if len(text) > max(most, len(current)):
        raise RuleError(f"{holder} holds {most:,} characters, and this has {len(text):,}. Shorten it.", "text")
    if len(was) > max(2 * most, len(current)):
        raise RuleError("This has changed too much elsewhere. Copy your text, and reload.", "text")


def merge(base: str, theirs: str, mine: str, most: int = LONG_TEXT) -> str:
    """Every word that either side wrote stays, theirs first. What one removed goes, unless the other wrote in it."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    base = _with_last_line_ended(base)
    theirs = _with_last_line_ended(theirs)
    mine = _with_last_line_ended(mine)
    their_edits = edits(base, theirs)
    made_already = set(their_edits)
    my_edits = [edit for edit in edits(base, mine) if edit not in made_already]
    both = sorted(their_edits + my_edits, key=lambda edit: (edit.start, edit.end))
    changes = _without_overlaps(base, _with_rival_lines_whole(base, both), made_already)
    merged = applied(base, changes, 0, len(base)).removesuffix("\n")
    if len(merged) > max(2 * most, len(theirs)):
        raise RuleError(
            "With what was added elsewhere meanwhile, this is too long. Copy your text, and reload.", "text"
        )
    return merged


def _with_last_line_ended(text: str) -> str:
    if not text:
        return ""
    return f"{text}\n"


def _with_rival_lines_whole(base: str, both: list[Edit]) -> list[Edit]:
    """Two wordings of one spot in a short line read best as two lines."""
    found: list[Edit] = []
    starts = [edit.start for edit in both]
    ends = sorted(edit.end for edit in both)
    for edit in both:
        if not found or not _are_rivals(found[-1], edit):
            found.append(edit)
            continue
        start = base.rfind("\n", 0, edit.start) + 1
        end = base.find("\n", edit.end)
        edits_in_line = bisect_right(starts, end) - bisect_left(ends, start)
        if edits_in_line == 2 and end - start <= SHORT_LINE:
            before = base[start : edit.start]
            after = base[edit.end : end]
            found[-1] = Edit(start, end, f"{before}{found[-1].text}{after}\n{before}{edit.text}{after}")
        else:
            found.append(edit)
    return found


def _are_rivals(first: Edit, second: Edit) -> bool:
    same_spot = (first.start, first.end) == (second.start, second.end)
    return same_spot and all(edit.text and "\n" not in edit.text for edit in (first, second))


def _without_overlaps(base: str, both: list[Edit], their_edits: set[Edit]) -> Iterator[Edit]:
    """Where both changed one stretch, it is kept as each of them left it, unless both only cut from it."""
    for group in _overlapping(both):
        if len(group) == 1:
            yield group[0]
            continue
        start = group[0].start
        end = max(edit.end for edit in group)
        if not any(edit.text for edit in group):
            yield Edit(start, end, "")
            continue
        theirs = applied(base, [edit for edit in group if edit in their_edits], start, end)
        mine = applied(base, [edit for edit in group if edit not in their_edits], start, end)
        yield Edit(start, end, _joined([theirs, mine]))


def _overlapping(both: list[Edit]) -> list[list[Edit]]:
    groups: list[list[Edit]] = []
    end = 0
    for edit in both:
        if edit.start >= end:
            groups.append([])
        groups[-1].append(edit)
        end = max(end, edit.end)
    return groups


def applied(base: str, changes: Iterable[Edit], start: int, end: int) -> str:
    parts = []
    for edit in changes:
        parts += [base[start : edit.start], edit.text]
        start = edit.end
    return _joined([*parts, base[start:end]])


def _joined(parts: list[str]) -> str:
    """Without running two words into one."""
    joined: list[str] = []
    for part in filter(None, parts):
        if joined and WORD_OF_LETTERS.fullmatch(joined[-1][-1] + part[0]):
            joined.append(" ")
        joined.append(part)
    return "".join(joined)
