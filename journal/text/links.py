"""How a link is written.

It is typed as `[[Name]]`, `[[Folder/Name#Heading|label]]` or `![[Name]]`, and stored in one of three ways:

- `[[kind:id=Name|#Heading|label]]` is tied to a thing, so it survives a rename. `!` stands for `=` if players did not
  know the thing when it was linked. The stored name is used only once the thing is gone.
- As typed, if the GM wrote it and nothing had that name. It means whatever has the name when it is read,
  until `late_links` ties it.
- `[[typed:0=Name]]`, if a player did. It never shows as "(unknown)", or players could test names for hidden things.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from campaigns.text.alphabet import fold

# A name may hold single brackets, in pairs.
LINK = re.compile(r"\[\[(?!\[[^\[\]\n]*+\]\])((?>(?:[^\[\]\n]++|\[[^\[\]\n]*+\])+))\]\]")
TIED = re.compile(r"([a-z]+:[0-9]+)([=!])([^|]*)\|?(.*)")
BY_A_PLAYER = "typed:0="
GONE = "gone:0"
_FILES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg", ".pdf", ".mp3", ".mp4", ".canvas")
_MARKDOWN_LINK = re.compile(
    r"""
    \[ (?!!) (?P<label> [^\[\]\n]*+ ) \]  # With a `!`, it would be the mark of a callout.
    \( (?P<inside> (?> (?: [^()\[\]\n]++ | \( [^()\[\]\n]*+ \) )+ ) ) \)  # It may hold parentheses, in pairs.
    """,
    re.VERBOSE,
)
_ADDRESS = re.compile(
    r"""
    <?
    (?P<target>
        (?P<path>
            (?> [^<>:]+? \.md (?= [#>\ ] | $ ) )
            | (?<=<) [^<>:#]++  # Without `.md`, only angle brackets let it hold spaces.
            | [^<>:#\s]++
        )
        (?: \# [^<>:"]*+ )?
    )
    >?
    (?: \ *+ ["'] (?P<tooltip> .* ) ["'] )?
    """,
    re.VERBOSE,
)
_WRAPPED = re.compile(r"\[\[([^\[\]\n]++)\n[ \t>]*+([^\[\]\n]++)\]\]")
_ON_THE_WEB = re.compile(r"[/?]|[\w-]++(?>(?:\.[\w-]++)+)(?:[/?]|$)")
_CODE = re.compile(r"`([^`]*+)`")
_MARKUP = re.compile(r"[|`]|(?<=%)%|<!|(?<=[-–—])>|(?<=:):|(?<=\[)!")


class Link(NamedTuple):
    name: str
    heading: str = ""
    """With its `#`, or the `^` of a block."""
    label: str = ""
    """With its `|`, or the `\\|` that is usual in a table."""
    key: str = ""
    """Of the thing that it is tied to."""
    was_public: bool = False
    by_a_player: bool = False

    @property
    def label_text(self) -> str:
        """After a picture's name comes its size, which is no label."""
        if self.is_to_a_file:
            return ""
        return self.label.partition("|")[2].strip()

    @property
    def is_to_a_file(self) -> bool:
        return not self.key and self.name.strip().lower().endswith(_FILES)

    @property
    def stored(self) -> str:
        rest = self.heading + self.label
        if self.key:
            sign = "=" if self.was_public else "!"
            if rest:
                rest = f"|{rest}"
            return f"[[{self.key}{sign}{self.name}{rest}]]"
        if self.by_a_player:
            return f"[[{BY_A_PLAYER}{self.name}{rest}]]"
        return f"[[{self.name}{rest}]]"


def parse_typed(inside: str) -> Link:
    target = inside.partition("|")[0]
    if target != inside:
        target = target.removesuffix("\\")
    name = target.partition("#")[0].partition("^")[0]
    return Link(name, heading=target[len(name) :], label=inside[len(target) :])


def parse_stored(inside: str) -> Link:
    if inside.startswith(BY_A_PLAYER):
        return parse_typed(inside.removeprefix(BY_A_PLAYER))._replace(by_a_player=True)
    if tied := TIED.fullmatch(inside):
        key, sign, name, rest = tied.groups()
        typed = parse_typed(rest)
        return Link(name, heading=typed.heading, label=typed.label, key=key, was_public=sign == "=")
    return parse_typed(inside)


def replaced(text: str, replacement: Callable[[Link], str]) -> str:
    """A stored text with something else for each link."""
    if "[[" not in text:  # Search asks this of thousands of short texts.
        return text
    for_inside = cache(lambda inside: replacement(parse_stored(inside)))
    return LINK.sub(lambda found: for_inside(found[1]), text)


def as_a_players(text: str) -> str:
    """A stored text in which every untied link counts as one that a player wrote."""
    return replaced(text, lambda link: link._replace(by_a_player=True).stored)


def without_secret_name(link: Link) -> str:
    """As it is stored in a copy that a player's query loads."""
    if link.key and not link.was_public:
        return link._replace(name="").stored
    return link.stored


def with_keys(text: str, new_key: Callable[[str], str]) -> str:
    """A stored text whose tied links have other keys, as when an import gives every row a new id."""

    def moved(found: re.Match[str]) -> str:
        key = parse_stored(found[1]).key
        if not key:
            return found[0]
        return found[0].replace(key, new_key(key), 1)

    return LINK.sub(moved, text)


def in_double_brackets(text: str) -> str:
    """Obsidian can also write a link as `[label](Old%20Mill.md)`. A tooltip is kept, in parentheses after the link."""

    def rewritten(found: re.Match[str]) -> str:
        note = _ADDRESS.fullmatch(found["inside"].strip())
        if not note or not _is_among_the_notes(note["path"]):
            return found[0]
        target = unquote(note["target"]).strip()
        label = _CODE.sub(r"\1", found["label"]).replace("|", "/")  # A link's label can hold neither.
        if not is_plain(target + label) or not target.isprintable():
            return found[0]
        if note["tooltip"]:
            return f"[[{target}|{label}]] ({note['tooltip']})"
        return f"[[{target}|{label}]]"

    return _MARKDOWN_LINK.sub(rewritten, _WRAPPED.sub(_on_one_line, text))


def _on_one_line(wrapped: re.Match[str]) -> str:
    inside = f"{wrapped[1].rstrip()} {wrapped[2]}"
    if is_plain(inside.replace("|", "")):
        return f"[[{inside}]]"
    return wrapped[0]


def _is_among_the_notes(path: str) -> bool:
    """`Varro` and `Varro.png` are. `example.com` and `/rules/` are web addresses."""
    return path.lower().endswith((".md", *_FILES)) or not _ON_THE_WEB.match(path)


def is_plain(name: str) -> bool:
    """Whether it can stand in a link without ending it, or opening or closing a secret passage."""
    return not _MARKUP.search(name) and bool(LINK.fullmatch(f"[[{name}]]"))


def folded_name(name: str) -> str:
    """As it is stored in a page's list of links and looked up: without case, accents or extra spaces."""
    return fold(" ".join(name.split()))


def plain_name(name: str) -> str:
    """Without whatever could not stand in a link."""
    if is_plain(name):
        return name
    return " ".join(re.sub(r"[][|`%<>:]", " ", name).split())
