"""A page's text as HTML, for one reader."""

import re
from functools import cache
from html import escape

from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from campaigns.text import passages
from journal.queries.reader import Reader, anchor
from journal.text import links, markdown
from journal.text.links import Link

# Links and secrets within a line are set aside while Markdown is parsed, since a `|` or `*` in one is no mark.
_ASIDE = re.compile("\ufdd0([0-9]+)\ufdd1")
_ASIDE_MARKS = re.compile("[\ufdd0\ufdd1]")
_EMBED = re.compile(r"(?<![\w)])!(?=\[\[)")
_SECRET_MARKS = re.compile(
    rf"%%+|<!--|-->|{passages.FENCE.pattern}|^[ \t>]*+:::++[ \t]*+$", re.IGNORECASE | re.MULTILINE
)
LINK_STEPS = 4
_SECRET_TAG = '<span class="tag">secret</span>'
_TOO_INTRICATE = '<p class="note">This page has too many marks to lay out, so it is shown as it was typed.</p>'


def shown(text: str, reader: Reader) -> SafeString:
    """A player's text must have lost its secret passages already."""
    page = _Page(reader)
    stretches = page.stretches(_ASIDE_MARKS.sub("\ufffd", text))
    try:
        page.allowance.spend(text.count("[[") * LINK_STEPS)
        parts = [page.laid_out(stretch) for stretch, _ in stretches]
        html = ""
    except markdown.TooIntricate:
        parts = [page.as_typed(stretch) for stretch, _ in stretches]
        html = _TOO_INTRICATE
    for part, (_, is_secret) in zip(parts, stretches, strict=True):
        html += f'<div class="hook">{_SECRET_TAG}{part}</div>' if is_secret else part
    return mark_safe(html)


class _Page:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.allowance = markdown.Allowance()
        self._html: list[str] = []
        self._words: list[str] = []
        self._anchors: set[str] = set()
        self._link_aside = cache(self._set_link_aside)
        self._comment_aside = cache(self._set_comment_aside)

    def stretches(self, text: str) -> list[tuple[str, bool]]:
        """The text, cut where a secret block begins or ends, and whether each stretch is one."""
        spans = passages.find(text) if self.reader.viewer.is_gm else []
        found, public, done = [], "", 0
        for start, end in spans:
            public += self._without_links(text[done:start], is_secret=False)
            passage, done = text[start:end], end
            if passage.startswith(("%%", "<!")) and "\n" not in passage:
                public += self._comment_aside(passage)
            else:
                found += [(public, False), (self._inside(passage), True)]
                public = ""
        found.append((public + self._without_links(text[done:], is_secret=False), False))
        return [(stretch.strip("\n\ufeff"), is_secret) for stretch, is_secret in found if is_secret or stretch.strip()]

    def laid_out(self, text: str) -> str:
        tokens = markdown.parse(text, self.allowance)
        for index, token in enumerate(tokens):
            if token.type == "heading_open":
                self._name_heading(token, tokens[index + 1].content)
            if token.tag == "h1":
                token.tag = "h2"  # The page's title is its first heading.
            if alignment := token.attrs.pop("style", None):  # The content security policy forbids inline styles.
                token.attrs["class"] = f"align-{str(alignment).partition(':')[2]}"
            for part in (token, *(token.children or ())):
                self._keep_links_out_of_tags(part)
        return self._restored(markdown.render(tokens), self._html)

    def as_typed(self, text: str) -> str:
        return f'<p class="as-typed">{self._restored(escape(text), self._html)}</p>'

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

    def _without_links(self, text: str, is_secret: bool) -> str:
        if "[[" not in text:
            return text
        return links.LINK.sub(lambda found: self._link_aside(found[1], is_secret), _EMBED.sub("", text))

    def _set_link_aside(self, inside: str, is_secret: bool) -> str:
        link = links.parse_stored(inside)
        return self._set_aside(self._link_html(link, is_secret), self.reader.words_for(link))

    def _set_comment_aside(self, passage: str) -> str:
        inside = self._restored(escape(self._inside(passage).strip()), self._html)
        return self._set_aside(f'<span class="secret">{_SECRET_TAG} {inside}</span>', "")

    def _set_aside(self, html: str, words: str) -> str:
        self._html.append(html)
        self._words.append(words)
        return f"\ufdd0{len(self._html) - 1}\ufdd1"

    @staticmethod
    def _restored(text: str, asides: list[str]) -> str:
        return _ASIDE.sub(lambda found: asides[int(found[1])], text)

    def _link_html(self, link: Link, is_secret: bool) -> str:
        reader = self.reader
        _, thing, heading = reader.meaning(link)
        html = escape(reader.words_for(link))
        if thing:
            fragment = f"#{anchor(heading)}" if heading and thing.kind == "page" else ""
            html = f'<a href="{escape(reader.things.url(thing) + fragment)}">{html}</a>'
        if not reader.viewer.is_gm:
            return html
        if not thing:
            is_nameless = not link.was_public if link.key else link.is_to_a_file and not link.by_a_player
            is_unknown = is_nameless and not link.label_text and not is_secret
            return _marked(html, "leads nowhere, and readers see (unknown)" if is_unknown else "leads nowhere")
        if is_secret or reader.is_known_to_readers(thing):
            return html
        if link.label_text or link.by_a_player:
            return _marked(html, "unlinked for readers")
        return _marked(html, "readers see (unknown)")


def _marked(html: str, remark: str) -> str:
    return f'<span class="marked-link">{html} <small>{remark}</small></span>'
