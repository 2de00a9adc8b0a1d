"""The rules' passages, for search. They are read from the chapters' own templates, so the two cannot differ."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser

from django.template.loader import render_to_string

from campaigns.live.caching import cached
from campaigns.live.tokens import rows
from campaigns.models import HouseRules
from campaigns.text.alphabet import fold
from campaigns.viewer import Viewer
from screens.queries import rules
from screens.queries.rule_sections import sections_in
from screens.queries.rules import Chapter

EXCERPT_LENGTH = 320
SHORTEST_STEM = 4

_ENDING = re.compile(r"(?:ing|ed|(?<!s)s)$")
_BETWEEN_SENTENCES = re.compile(r"(?<=\.) ")
_NO_WORLD_LISTS: dict[str, object] = {
    "conditions": None,
    "grounds": [],
    "skills": [],
    "trades": [],
    "styles": [],
    "weapons": [],
    "armour": [],
}
"""Search finds their rows by name."""


@dataclass(frozen=True)
class Passage:
    """What stands under one heading."""

    chapter: str
    title: str
    anchor: str
    text: str
    title_words: str
    words: str
    """These two are folded, with a space before each word."""

    @classmethod
    def of_a_ruling(cls, chapter: str, heading: str, anchor: str, text: str) -> "Passage":
        """It answers to its section's heading too, and to the word "ruling"."""
        title_words = _spaced(f"ruling {heading}")
        return cls(chapter, heading, f"ruling-on-{anchor}", text, title_words, title_words + _spaced(text))

    def excerpt(self, stems: list[str]) -> str:
        """Whole sentences, since a ruling's mark covers the rest of its sentence. They start at the first hit."""
        sentences = _BETWEEN_SENTENCES.split(self.text)
        first = 0
        if len(self.text) > EXCERPT_LENGTH and not _has_all(self.title_words, stems):
            hits = [sum(f" {stem}" in _spaced(sentence) for stem in stems) for sentence in sentences]
            first = hits.index(max(hits))
        last = first + 1
        while last < len(sentences) and len(" ".join(sentences[first : last + 1])) <= EXCERPT_LENGTH:
            last += 1
        shown = " ".join(sentences[first:last])
        if first:
            shown = f"… {shown}"
        if last < len(sentences):
            shown += " …"
        return shown


@dataclass(frozen=True)
class Titles:
    """What a section stands under."""

    chapter: str
    heading: str


def stem(word: str) -> str:
    """So that "flanks" finds "flanked"."""
    word = _spaced(word).strip() or word
    shorter = _ENDING.sub("", word)
    if len(shorter) < SHORTEST_STEM:
        return word
    return shorter


def with_words(among: list[Passage], stems: list[str]) -> list[Passage]:
    """Those in which each stem starts a word. The ones that have them in their titles come first."""
    found = [passage for passage in among if _has_all(passage.words, stems)]
    return sorted(found, key=lambda passage: not _has_all(passage.title_words, stems))


@cached(rows(HouseRules))
def passages(viewer: Viewer) -> list[Passage]:
    found = []
    for chapter, drawn in _drawn_chapters(viewer):
        reader = _ChapterReader(chapter)
        reader.feed(drawn)
        found += reader.passages()
    return found


@cached(rows(HouseRules))
def outline(viewer: Viewer) -> dict[str, Titles]:
    """Every section, by its anchor."""
    titles = {}
    for chapter, drawn in _drawn_chapters(viewer):
        for section in sections_in(drawn, chapter.anchor, chapter.title):
            titles[section.anchor] = Titles(chapter.title, section.heading)
    return titles


@cached(rows(HouseRules))
def _drawn_chapters(viewer: Viewer) -> list[tuple[Chapter, str]]:
    context = {"viewer": viewer, **rules.figures(viewer), **_NO_WORLD_LISTS}
    return [(chapter, render_to_string(chapter.template, context)) for chapter in rules.CHAPTERS]


def _spaced(text: str) -> str:
    return "".join(f" {word}" for word in re.findall(r"\w+", fold(text)))


def _has_all(words: str, stems: list[str]) -> bool:
    return all(f" {stem}" in words for stem in stems)


@dataclass
class _Section:
    anchor: str
    title: str = ""
    text: str = ""


class _ChapterReader(HTMLParser):
    """Gathers a chapter's paragraphs under its <h3> headings. Those before the first are under the chapter's own."""

    def __init__(self, chapter: Chapter) -> None:
        super().__init__()
        self.chapter = chapter
        self.sections = [_Section(chapter.anchor, chapter.title)]
        self.inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "h3":
            self.sections.append(_Section(dict(attrs).get("id") or self.chapter.anchor))
        if tag in ("h3", "p"):
            self.inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self.inside:
            self.inside = ""
            self.sections[-1].text += " "

    def handle_data(self, data: str) -> None:
        if self.inside == "h3":
            self.sections[-1].title += data
        elif self.inside == "p":
            self.sections[-1].text += data

    def passages(self) -> list[Passage]:
        """The first also answers to the chapter's title."""
        found: list[Passage] = []
        for section in self.sections:
            text = " ".join(section.text.split())
            if not text:
                continue
            title_words = _spaced(section.title)
            if not found:
                title_words += _spaced(self.chapter.title)
            words = title_words + _spaced(text)
            found.append(Passage(self.chapter.title, section.title, section.anchor, text, title_words, words))
        return found
