"""A long text as HTML, for one reader."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import NamedTuple
from urllib.parse import urlencode

from markdown_it.token import Token
from markupsafe import Markup

from campaigns.text import passages
from journal.queries.embeds import picture_html
from journal.queries.listing import NamedThing
from journal.queries.reader import Reader, anchor
from journal.text import embeds, links, markdown
from journal.text.links import Link
from journal.text.tables import KeyedTable, Source, TableFinder

# Links and secrets within a line are set aside while Markdown is parsed, since a `|` or `*` in one is no mark.
_ASIDE = re.compile("\ufdd0([0-9]+)\ufdd1")
_ASIDE_MARKS = re.compile("[\ufdd0\ufdd1]")
_EMBED = re.compile(r"(?<![\w)])!(?=\[\[)")
_SECRET_MARKS = re.compile(
    rf"%%+|<!--|-->|{passages.FENCE.pattern}|^[ \t>]*+:::++[ \t]*+$", re.IGNORECASE | re.MULTILINE
)
# A comment within a secret passage. It stays a secret even when the words around it are told.
_INNER_COMMENT = re.compile(r"(?<![`%])%%(?![ \t]*+\n|%).*?%%++|(?<!`)<!--(?![ \t]*+\n).*?(?:-->|\Z)", re.DOTALL)
LINK_STEPS = 4
MarkedLink = Callable[[Markup, str, str], str]
"""Draws a link with a remark for the GM. Its last argument is the address that creates its target, or empty."""
Roller = Callable[[KeyedTable], str]
"""Draws the die that stands before a list or table."""


class Stretch(NamedTuple):
    """A secret block, or what lies between two of them."""

    content: str
    is_secret: bool


@dataclass(frozen=True)
class Rendered:
    stretches: list[Stretch]
    """Their content is HTML."""
    is_too_intricate: bool = False
    """Then the Markdown is shown as it was typed."""


@dataclass(frozen=True)
class ReadableText:
    """A player's text must have lost its secret passages already."""

    text: str
    reader: Reader
    is_gm_only: bool = False
    has_passages: bool = True
    """False where the marks of a secret passage are text like any other."""
    source: Source | None = None
    """Given where the GM may roll on its lists and tables. Such a text holds forms, so it may not stand in one."""

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()

    def words(self) -> str:
        """On one line, without marks. The GM gets no secret passages either, since nothing would set them apart."""
        public, _ = passages.split(self.text)
        renderer = Renderer(self, _unmarked_link, str)
        stretches = renderer.stretches(_ASIDE_MARKS.sub("\ufffd", public))
        return renderer.words("\n\n".join(text for text, is_secret in stretches if not is_secret))

    def tables(self) -> list[KeyedTable]:
        """Those that are drawn with a die."""
        found: list[KeyedTable] = []

        def note(table: KeyedTable) -> str:
            found.append(table)
            return ""

        if self.render(_unmarked_link, str, note).is_too_intricate:
            return []
        return found

    def renderer(self, marked_link: MarkedLink, secret_comment: Callable[[Markup], str]) -> "Renderer":
        return Renderer(self, marked_link, secret_comment)

    def render(self, marked_link: MarkedLink, secret_comment: Callable[[Markup], str], roller: Roller) -> Rendered:
        """The template passes its macros for the components that stand within the text."""
        renderer = self.renderer(marked_link, secret_comment)
        stretches = renderer.stretches(renderer.source())
        try:
            renderer.allowance.spend(self.text.count("[[") * LINK_STEPS)
            return Rendered([Stretch(renderer.laid_out(text, roller), is_secret) for text, is_secret in stretches])
        except markdown.TooIntricate:
            as_typed = [Stretch(renderer.as_typed(text), is_secret) for text, is_secret in stretches]
            return Rendered(as_typed, is_too_intricate=True)


class Renderer:
    def __init__(self, text: ReadableText, marked_link: MarkedLink, secret_comment: Callable[[Markup], str]) -> None:
        self.reader = text.reader
        self._text = text.text
        self._is_gm_only = text.is_gm_only
        self._has_passages = text.has_passages and self.reader.viewer.is_gm
        self.allowance = markdown.Allowance(len(text.text))
        self._marked_link = marked_link
        self._secret_comment = secret_comment
        self._html: list[str] = []
        self._words: list[str] = []
        self._stored: list[str] = []
        self._tables = None
        if text.source and self.reader.viewer.is_gm:
            self._tables = TableFinder(text.source, lambda part: self._restored(part, self._stored))
        self._anchors: set[str] = set()
        self._link_aside = cache(self._set_link_aside)
        self._comment_aside = cache(self._set_comment_aside)

    def source(self) -> str:
        """The text, without anything that could pass for the mark of what is set aside."""
        return _ASIDE_MARKS.sub("\ufffd", self._text)

    def stretches(self, text: str) -> list[Stretch]:
        """The text, cut where a secret block begins or ends, with its links and short comments set aside."""
        spans = []
        if self._has_passages:
            spans = passages.find(text)
        found = []
        public = ""
        done = 0
        for start, end in spans:
            public += self._without_links(text[done:start], self._is_gm_only)
            passage = text[start:end]
            done = end
            if passage.startswith(("%%", "<!")) and "\n" not in passage:
                public += self._comment_aside(passage)
            else:
                found += [Stretch(public, is_secret=False), Stretch(self._inside_block(passage), is_secret=True)]
                public = ""
        found.append(Stretch(public + self._without_links(text[done:], self._is_gm_only), is_secret=False))
        return [Stretch(part.strip("\n\ufeff"), is_secret) for part, is_secret in found if is_secret or part.strip()]

    def laid_out(self, text: str, roller: Roller) -> Markup:
        tokens = markdown.parse(text, self.allowance)
        for index, token in enumerate(tokens):
            if token.type == "heading_open" and self.reader.page:  # Only a page's headings can be linked to.
                self._name_heading(token, tokens[index + 1].content)
            if token.tag == "h1":
                token.tag = "h2"  # The page's title is its first heading.
            if alignment := token.attrs.pop("style", None):  # The content security policy forbids inline styles.
                token.attrs["class"] = f"align-{str(alignment).partition(':')[2]}"
            for part in (token, *(token.children or ())):
                self._keep_links_out_of_tags(part)
        self._add_controls(tokens, roller)
        return Markup(self._restored(markdown.render(tokens), self._html))

    def as_typed(self, text: str) -> Markup:
        return Markup(self._restored(escape(text), self._html))

    def words(self, text: str) -> str:
        try:
            lines = [token.children or [token] for token in markdown.parse(text, self.allowance)]
            text = " ".join("".join(map(_words_of, line)) for line in lines)
        except markdown.TooIntricate:
            pass  # It keeps its marks.
        return " ".join(self._restored(text, self._words).split())

    def _add_controls(self, tokens: list[Token], roller: Roller) -> None:
        """A die before each list and table."""
        if not self._tables:
            return
        dice = {start: self._set_aside(roller(table), "") for start, table in self._tables.find(tokens).items()}
        for start in reversed(dice):
            tokens.insert(start, Token("html_block", "", 0, content=dice[start]))

    def _name_heading(self, token: Token, heading: str) -> None:
        name = anchor(self._restored(heading, self._words))
        if name not in self._anchors:
            self._anchors.add(name)
            token.attrs["id"] = name

    def _keep_links_out_of_tags(self, token: Token) -> None:
        """What becomes an attribute may hold a link's words, but never its HTML."""
        if token.attrs:
            token.attrs = {name: self._restored(str(value), self._words) for name, value in token.attrs.items()}
        if token.info:
            token.info = self._restored(token.info, self._words)

    def _inside(self, passage: str) -> str:
        return self._without_links(_SECRET_MARKS.sub("", passage), is_secret=True)

    def _inside_block(self, passage: str) -> str:
        """The search begins after the block's own mark, so that it is not taken for a comment within itself."""
        rest = passage.lstrip("%<")
        opening = passage.removesuffix(rest)
        return self._inside(opening + _INNER_COMMENT.sub(lambda found: self._comment_aside(found[0]), rest))

    def _without_links(self, text: str, is_secret: bool) -> str:
        if "[[" not in text:
            return text
        return links.LINK.sub(lambda found: self._link_aside(found[1], is_secret), _EMBED.sub("", text))

    def _set_link_aside(self, inside: str, is_secret: bool) -> str:
        link = links.parse_stored(inside)
        return self._set_aside(self._link_html(link, is_secret), self.reader.words_for(link), f"[[{inside}]]")

    def _set_comment_aside(self, passage: str) -> str:
        inside = self.as_typed(self._inside(passage).strip())
        return self._set_aside(self._secret_comment(inside).strip(), words="", stored=passage)

    def _set_aside(self, html: str, words: str, stored: str = "") -> str:
        """Returns the mark that holds its place."""
        self._html.append(html)
        self._words.append(words)
        self._stored.append(stored)
        return f"\ufdd0{len(self._html) - 1}\ufdd1"

    @staticmethod
    def _restored(text: str, asides: list[str]) -> str:
        return _ASIDE.sub(lambda found: asides[int(found[1])], text)

    def _link_html(self, link: Link, is_secret: bool) -> str:
        if embeds.is_picture(link):
            return picture_html(self.reader.viewer, link)
        _, thing, heading = self.reader.meaning(link)
        html = escape(self.reader.words_for(link))
        if thing and not self.reader.viewer.member.is_screen:  # The TV can open no other page.
            address = self.reader.known.url(thing)
            if heading and thing.kind == "page":
                address += f"#{anchor(heading)}"
            html = f'<a href="{escape(address)}">{html}</a>'
        if self.reader.viewer.is_gm and (remark := self._remark_for_the_gm(link, thing, is_secret)):
            return self._marked_link(Markup(html), remark, self._way_to_create(link, thing)).strip()
        return html

    def _way_to_create(self, link: Link, thing: NamedThing | None) -> str:
        name = self.reader.meaning(link).name.strip()
        if thing or link.is_to_a_file or not name:
            return ""
        return f"{self.reader.viewer.url('new_thing_panel')}?{urlencode({'name': name})}"

    def _remark_for_the_gm(self, link: Link, thing: NamedThing | None, is_secret: bool) -> str:
        """Empty if the link works for the page's readers too, or if it works and there are none."""
        is_secret = is_secret or self.reader.is_at_a_page_for_gms_alone
        if not thing:
            if _hides_its_name(link) and not link.label_text and not is_secret:
                return "leads nowhere, and readers see (unknown)"
            return "leads nowhere"
        if is_secret or self.reader.is_known_to_readers(thing):
            return ""
        if link.label_text or link.by_a_player:
            return "unlinked for readers"
        return "readers see (unknown)"


def _unmarked_link(link: Markup, remark: str, way_to_create: str) -> str:
    return link


def _words_of(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return " "
    if token.type in ("text", "code_inline", "code_block", "fence"):
        return token.content
    return ""


def _hides_its_name(link: Link) -> bool:
    """Whether players are denied the name in a link that leads nowhere."""
    if link.key:
        return not link.was_public
    return link.is_to_a_file and not link.by_a_player
