"""Finds the secret passages of a text.

This reads the raw text, not parsed Markdown, so that a passage is secret wherever it stands: in a list, a table or
code. A slip must hide too much, never too little. So a passage left open runs to the end, and where the marks can be
read in two ways, what either way hides is hidden.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

FRONT_MATTER = re.compile(r"\ufeff?---+[ \t]*\n(?:.*\n)*?(?:---+|\.\.\.)[ \t]*$", re.MULTILINE)
_SECRET_KIND = "(?:secret|private|hidden|[gd]m(?![a-z]))"
_GAP = r"[^\S\n]*+[{\[.]*+"
FENCE = re.compile(rf"(?<!:)::(?:{_GAP}secret|:++{_GAP}{_SECRET_KIND})", re.IGNORECASE)
CLOSING_FENCE = re.compile(r"[\s>]*+:::++\s*+")
_OTHER_FENCE = re.compile(r"[\s>]*+:::++\s*+\S")
_CODE_FENCE = re.compile(r"[\s>]*+(```|~~~)[^`]*+$")
_INLINE_FIELD = re.compile(r"(?<=[\w\])])[*_]{0,2}(?:::\s*+|\s::\s++)secret", re.IGNORECASE)
CALLOUT = re.compile(rf"\[![^\S\n]*+{_SECRET_KIND}", re.IGNORECASE)
# The Admonition plugin's callouts are code blocks.
_ADMONITION = re.compile(
    rf"(?<![`~])(`{{3,}}+|~{{3,}}+)[ \t]*+ad-{_SECRET_KIND}.*?(?:^[ \t>]*+\1[`~]*+[ \t]*+$|\Z)",
    re.IGNORECASE | re.MULTILINE | re.DOTALL,
)
_TIED_LINK = re.compile(r"\[\[[a-z]+:[0-9]+[=!][^\[\]\n]*+\]\]")
_QUOTE_MARKS = re.compile(r"[\s>]*+")
_HEADING = re.compile(r"#{1,6}\s")
_LIST_ITEM = re.compile(r"(?:[-*+]|[0-9]{1,9}[.)])\s")
# The definition of a link that leads nowhere, which is Markdown's own way to write a comment.
_LINK_COMMENT = re.compile(
    r"""^[ \t>]*+\[(?:(?://|comment)\]:|[^\[\]\n]++\]:[ \t]*+(?:#|<>)[ \t]++["'(]).*""", re.MULTILINE | re.IGNORECASE
)
# A phone turns two hyphens into a dash. A mark that is alone in backticks is being talked about.
_HTML_MARK = re.compile(r"`<!--`|(?P<opens><!(?:--|[–—]))|(?P<closes>(?:--|[–—])>)")
_COMMENT = r"(?P<comment>%%.*?(?:%%++|\Z))"
_COMMENTS = re.compile(rf"`%%`|{_COMMENT}", re.DOTALL)
_COMMENTS_OUTSIDE_CODE = re.compile(rf"```.*?```|`[^`\n]++`|{_COMMENT}", re.DOTALL)
_COMMENTS_BACK_TO_BACK = re.compile(r"`%%`|(?P<comment>%%.*?(?:%%|\Z))", re.DOTALL)
_FOOTNOTE_MARK = re.compile(r"\[\^([^\s\[\]]++)\]")
# A definition goes on over the lines that follow it, and over indented paragraphs, as far as the next definition.
_FOOTNOTE = re.compile(
    rf"^[ \t>]*+{_FOOTNOTE_MARK.pattern}:.*+"
    r"(?>(?:\n(?![ \t>]*+\[\^[^\s\[\]]++\]:)[ \t]*+\S.*+|(?>(?:\n[ \t]*+(?=\n))+)\n(?: {2}|\t).*+)*)",
    re.MULTILINE,
)
_ONLY_MARKS = re.compile(r"(?>(?:[ \t>*+-]++|[0-9]{1,9}[.)] |\[[ xX]\]|#{1,6} )*)")
_LINE = re.compile(r"^.*", re.MULTILINE)
_BLANK_LINES = re.compile(r"(?>(?:[ \t]*+\n)*)")


class Span(NamedTuple):
    start: int
    end: int


class Secret(NamedTuple):
    """A passage with the white space that goes with it, and its place in the public text."""

    place: int
    text: str

    @property
    def is_block(self) -> bool:
        return self.text.endswith("\n")


def find(text: str) -> list[Span]:
    """The secret passages, in order. Those that overlap are joined."""
    html = list(_html_comments(text))
    comments = list(_comments(_COMMENTS, text))
    others = [*html, *_fenced(text, html + comments), *_callouts(text)]
    others += [Span(*found.span()) for pattern in (_LINK_COMMENT, _ADMONITION) for found in pattern.finditer(text)]
    if front_matter := FRONT_MATTER.match(text):
        others.append(Span(*front_matter.span()))
    if comments:  # A stray %% in code or in another passage would pair the later ones off wrongly.
        comments += _comments(_COMMENTS_OUTSIDE_CODE, blanked(text, others))
    if "%%%%" in text:  # A long closing mark, or the end of one comment and the start of the next.
        comments += _comments(_COMMENTS_BACK_TO_BACK, text)
    spans = _joined(others + comments)
    return _with_cut_links(text, _joined([*spans, *_footnotes_of(text, spans)]))


def split(text: str, close_gaps: bool = True) -> tuple[str, list[Secret]]:
    """What players get, ending in a line break, and what was taken out.

    In an editor, two blank lines together would show where that was. Laid out, they look like one.
    """
    text += "\n"
    public = ""
    secrets = []
    done = 0
    for start, end in find(text[:-1]):
        public += text[done:start]
        line_start = public.rfind("\n") + 1
        if text[end] == "\n" and _ONLY_MARKS.fullmatch(public, line_start):
            place = line_start  # The passage has its line to itself, so the line goes with it.
            end += 1
            if close_gaps and (place == 0 or public.endswith("\n\n", 0, place)):
                end += len(_matched(_BLANK_LINES, text, end))
        elif public.endswith(" ") and text[end] in " \n.,;:!?":
            place = len(public) - 1
        else:
            place = len(public)
        secrets.append(Secret(place, public[place:] + text[max(start, done) : end]))
        public = public[:place]
        done = end
    return public + text[done:], secrets


def is_left_open(text: str) -> bool:
    """Whether anything added at the end would be secret too."""
    longer = f"{text}\n\nmore"
    return any(span.end == len(longer) for span in find(longer))


def escaped(text: str) -> str:
    """With backslashes in the marks that the first markup lacked, so that they are shown as they were typed."""
    text = re.sub(r"(?<=%)%|(?<=<)!(?=[-–—])", r"\\\g<0>", text)
    text = _ADMONITION.sub(lambda found: found[0].replace("-", r"\-", 1), text)
    text = FENCE.sub(_escaped_fence, text)
    text = CALLOUT.sub(lambda found: found[0].replace("!", r"\!"), text)
    return _LINK_COMMENT.sub(lambda found: found[0].replace("]:", r"]\:", 1), text)


def _escaped_fence(fence: re.Match[str]) -> str:
    if "secret" in fence[0].lower():  # The first markup had this one too.
        return fence[0]
    return fence[0].replace(":", r"\:")


def _matched(pattern: re.Pattern[str], text: str, start: int = 0) -> str:
    found = pattern.match(text, start)
    if not found:
        return ""
    return found[0]


def _footnotes_of(text: str, spans: list[Span]) -> Iterator[Span]:
    """The definitions of the footnotes that secret passages refer to. They usually stand at the end of the text."""
    if not spans or "[^" not in text:
        return
    definitions = defaultdict(list)
    for found in _FOOTNOTE.finditer(blanked(text, spans)):
        definitions[found[1].casefold()].append(Span(*found.span()))
    unread = list(spans)
    while unread:
        for label in _FOOTNOTE_MARK.findall(text, *unread.pop()):
            for definition in definitions.pop(label.casefold(), []):
                unread.append(definition)
                yield definition


def _with_cut_links(text: str, spans: list[Span]) -> list[Span]:
    """What is left of a link that a passage cuts in two would be plain text, with the name that it stores."""
    hidden = blanked(text, spans)
    cut = [link for link in _TIED_LINK.finditer(text) if hidden[link.start()] == "[" and hidden[link.end() - 1] != "]"]
    if not cut:
        return spans
    return _joined(spans + [Span(*link.span()) for link in cut])


def _comments(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (Span(*found.span()) for found in pattern.finditer(text) if found["comment"])


def _html_comments(text: str) -> Iterator[Span]:
    opened = []
    for mark in _HTML_MARK.finditer(text):
        if mark["opens"]:
            opened.append(mark.start())
        elif mark["closes"] and opened:
            yield Span(opened.pop(), mark.end())
    if opened:
        yield Span(opened[0], len(text))


def _fenced(text: str, comments: list[Span]) -> Iterator[Span]:
    """From a line with `:::secret` to its `:::`. A field like `Kind:: Secret` opens one only if a `:::` closes it."""
    if not FENCE.search(text):
        return
    uncommented = blanked(text, comments)
    start = 0
    depth = 0
    fields: list[int] = []  # The starts of the lines with such a field.
    in_code = False
    for found in _LINE.finditer(text):
        line = found[0]
        if FENCE.search(_INLINE_FIELD.sub("", line)):
            if not depth:
                start = found.start()
            depth += 1
        elif depth and _CODE_FENCE.match(line):
            in_code = not in_code
        elif depth and _OTHER_FENCE.match(line) and not in_code:
            depth += 1
        elif not depth and FENCE.search(line):
            fields.append(found.start())
        elif not in_code and CLOSING_FENCE.fullmatch(uncommented, *found.span()):
            if ">" in line and text[start] != ">":  # It is quoted within the passage.
                continue
            if depth == 1:
                yield Span(start, found.end())
            elif not depth and fields:
                yield Span(fields.pop(), found.end())
            depth = max(0, depth - 1)
    if depth:
        yield Span(start, len(text))


def _callouts(text: str) -> Iterator[Span]:
    """From `> [!secret]` to the end of its quote, with any lines that follow without a blank one between."""
    if not CALLOUT.search(text):
        return
    start = 0
    end = 0
    depth = 0  # Of the quote that the open callout stands in, or 0 outside one.
    in_list = False
    for found in _LINE.finditer(text):
        line = found[0]
        if depth and _ends_quote(line, depth, in_list):
            yield Span(start, end)
            depth = 0
        if callout := CALLOUT.search(line):
            before = line[: callout.start()]
            own_depth = max(1, _matched(_QUOTE_MARKS, line).count(">"))
            if not depth:
                start = found.start()
                in_list = before.startswith((" ", "\t")) or bool(_LIST_ITEM.match(before))
            depth = min(depth or own_depth, own_depth)
        end = found.end()
    if depth:
        yield Span(start, end)


def _ends_quote(line: str, depth: int, in_list: bool) -> bool:
    marks = _matched(_QUOTE_MARKS, line)
    if marks.count(">") >= depth:
        return False
    return line == marks or bool(_HEADING.match(line) or (in_list and _LIST_ITEM.match(line)))


def blanked(text: str, spans: list[Span]) -> str:
    """With a NUL for each character in the spans, so that every place in the text stays where it is."""
    parts = []
    done = 0
    for start, end in _joined(spans):
        parts += [text[done:start], "\0" * (end - start)]
        done = end
    return "".join(parts) + text[done:]


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for span in sorted(spans):
        if not joined or span.start > joined[-1].end:
            joined.append(span)
        elif span.end > joined[-1].end:
            joined[-1] = Span(joined[-1].start, span.end)
    return joined
