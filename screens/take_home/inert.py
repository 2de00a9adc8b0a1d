"""Rewrites the site's HTML, tag by tag, so that nothing in it needs a server or a script.

| In the site's HTML | In the file |
|---|---|
| A form, a control, a `.button`, or anything marked `.no-print` | Nothing |
| The same, within an element marked `data-keeps-words` | Its words, though still none that are `.no-print` |
| A link | It leads to that part of the file, or else is plain words |
| A tick box in a text | A box that is only drawn |
| A picture, an icon | It is noted, to be put into the file |
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

Attributes = dict[str, str]

CONTROLS = {"form", "button", "input", "select", "textarea"}
NEVER_KEPT = {"script", "noscript", "link", "dialog", "template"}
WITHOUT_END_TAG = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
STYLED_DATA = {"data-callout"}
"""The other `data-` attributes are for scripts."""
OWN_ID = "my-"
"""Begins the ids of the file's own parts. No other id is kept, since each sheet repeats the same ones."""


@dataclass(frozen=True)
class Image:
    """An `<img>` that is not written yet, since what it holds depends on how many others there are."""

    address: str
    attributes: Attributes


@dataclass
class InertHtml:
    pieces: list[str | Image] = field(default_factory=list)
    icon_names: set[str] = field(default_factory=set)


def made_inert(html: str, anchors: Mapping[str, str]) -> InertHtml:
    """`anchors` has the id in the file to which each of the site's addresses leads."""
    rewriter = _Rewriter(anchors)
    rewriter.feed(html)
    rewriter.close()
    return rewriter.result


def start_tag(tag: str, attributes: Attributes) -> str:
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>"


@dataclass(frozen=True)
class _Element:
    """One that has begun and not yet ended."""

    end_tag: str = ""
    is_dropped: bool = False
    keeps_words: bool = False


class _Rewriter(HTMLParser):
    def __init__(self, anchors: Mapping[str, str]) -> None:
        super().__init__()
        self.result = InertHtml()
        self._anchors = anchors
        self._open = [_Element()]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = self._begin(tag, {name: value or "" for name, value in attrs})
        if tag not in WITHOUT_END_TAG:
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in WITHOUT_END_TAG:
            self.result.pieces.append(self._open.pop().end_tag)

    def handle_data(self, data: str) -> None:
        if not self._open[-1].is_dropped:
            self.result.pieces.append(escape(data, quote=False))

    def _begin(self, tag: str, attributes: Attributes) -> _Element:
        parent = self._open[-1]
        classes = attributes.get("class", "").split()
        keeps_words = parent.keeps_words or "data-keeps-words" in attributes
        if parent.is_dropped or tag in NEVER_KEPT or "no-print" in classes:
            return _Element(is_dropped=True)
        if "task-list-item-checkbox" in classes:
            self.result.pieces.append(_drawn_box(is_ticked="checked" in attributes))
            return _Element()
        if tag in CONTROLS or "button" in classes:
            if not keeps_words:
                return _Element(is_dropped=True)
            self.result.pieces.append(start_tag("span", {"class": f"was-{tag}"}))
            return _Element("</span>", keeps_words=True)
        kept = {name: value for name, value in attributes.items() if _is_kept(name, value)}
        if tag == "img":
            self.result.pieces.append(Image(attributes["src"], kept))
            return _Element()
        if tag == "a":
            self._lead_within_the_file(kept, attributes.get("href", ""))
        elif tag == "use":
            self._use_the_files_icon(kept, attributes["href"])
        self.result.pieces.append(start_tag(tag, kept))
        return _Element(f"</{tag}>", keeps_words=keeps_words)

    def _lead_within_the_file(self, link: Attributes, address: str) -> None:
        """An `<a>` with no address is plain words, and keeps its place in the layout."""
        if anchor := self._anchors.get(address.partition("#")[0]):
            link["href"] = f"#{anchor}"
        else:
            link.pop("aria-label", None)

    def _use_the_files_icon(self, use: Attributes, address: str) -> None:
        name = address.partition("#")[2]
        self.result.icon_names.add(name)
        use["href"] = f"#{name}"


def _is_kept(name: str, value: str) -> bool:
    if name == "id":
        return value.startswith(OWN_ID)
    if name.startswith(("data-", "hx-")):
        return name in STYLED_DATA
    return name not in ("href", "src", "srcset", "loading", "target", "download", "for", "aria-labelledby")


def _drawn_box(is_ticked: bool) -> str:
    if is_ticked:
        return '<span class="drawn-box" role="img" aria-label="Ticked">✓</span>'
    return '<span class="drawn-box" role="img" aria-label="Not ticked"></span>'
