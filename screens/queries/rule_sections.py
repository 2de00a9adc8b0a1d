"""The sections of the rules page. They are found in what the chapters' templates draw, so a new one needs no listing.

A section starts at an `<h3>` that has an id and stands in no list or box. What comes before the first is a section
under the chapter's own heading.
"""

from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import accumulate

from markupsafe import Markup

BOXES = ("article", "details", "div", "dl", "ol", "section", "table", "ul")


@dataclass(frozen=True)
class Section:
    anchor: str
    heading: str
    html: Markup


def sections_in(drawn: str, chapter_anchor: str, chapter_title: str) -> list[Section]:
    """`drawn` is what a chapter's template gave. The sections' HTML is the whole of it."""
    finder = _HeadingFinder(drawn)
    finder.feed(drawn)
    headings = [_Heading(0, chapter_anchor, chapter_title), *finder.headings]
    ends = [*(heading.start for heading in finder.headings), len(drawn)]
    sections = []
    for heading, end in zip(headings, ends, strict=True):
        html = drawn[heading.start : end]
        if html.strip():
            sections.append(Section(heading.anchor, " ".join(heading.words.split()), Markup(html)))
    return sections


@dataclass
class _Heading:
    start: int
    anchor: str
    words: str = ""


class _HeadingFinder(HTMLParser):
    def __init__(self, drawn: str) -> None:
        super().__init__()
        self.line_starts = list(accumulate((len(line) + 1 for line in drawn.split("\n")), initial=0))
        self.headings: list[_Heading] = []
        self.open_boxes = 0
        self.is_in_a_heading = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in BOXES:
            self.open_boxes += 1
        elif tag == "h3" and not self.open_boxes and (anchor := dict(attrs).get("id")):
            line, column = self.getpos()
            self.headings.append(_Heading(self.line_starts[line - 1] + column, anchor))
            self.is_in_a_heading = True

    def handle_endtag(self, tag: str) -> None:
        if tag in BOXES:
            self.open_boxes -= 1
        elif tag == "h3":
            self.is_in_a_heading = False

    def handle_data(self, data: str) -> None:
        if self.is_in_a_heading:
            self.headings[-1].words += data
