"""How a picture stands in a text.

It is stored as a tied link, `![[picture:5!map.png||300]]`, whose label may give its width and words for those who
cannot see it. The GM's editor writes `![[picture 5/map.png|300]]`, and a player's `![[picture 5|300]]`, since the name
of a file is secret.
"""

import re
from typing import NamedTuple

from journal.text import links
from journal.text.links import Link

KIND = "picture"
MISSING = f"{KIND}:0"
MARK = f"[[{KIND}:"
"""Every text with a picture holds this."""

_KEY = re.compile(rf"{KIND}:([0-9]{{1,15}})")
_TYPED = re.compile(rf"{KIND} ([0-9]{{1,15}})(?:/(.*))?")
_SIZE = re.compile(r"([0-9]{1,4})(?:x[0-9]{1,4})?")
_EMBED = re.compile(rf"!?(?={re.escape(MARK)}){links.LINK.pattern}")


class Look(NamedTuple):
    words: str
    width: int | None


def picture_id(link: Link) -> int | None:
    """None for a link to anything else, and 0 for a picture that is missing."""
    if found := _KEY.fullmatch(link.key):
        return int(found[1])
    return None


def is_picture(link: Link) -> bool:
    return picture_id(link) is not None


def ids_in(stored: str) -> set[int]:
    if MARK not in stored:
        return set()
    return {pk for inside in links.LINK.findall(stored) if (pk := picture_id(links.parse_stored(inside)))}


def without_pictures(stored: str) -> str:
    return _EMBED.sub("", stored)


def tied(pk: int, name: str, label: str = "") -> Link:
    return Link(name_in_a_link(name), label=label, key=f"{KIND}:{pk}")


def name_in_a_link(name: str) -> str:
    return " ".join(re.sub("[#^\\\\]", " ", links.plain_name(name)).split())


def as_typed(link: Link, with_name: bool) -> str:
    name = f"{KIND} {picture_id(link)}"
    if with_name and link.name:
        name += f"/{link.name}"
    return f"[[{name}{link.label}]]"


def typed_id_and_name(link: Link) -> tuple[int | None, str]:
    """Of `picture 5/map.png`, or of Obsidian's `Maps/map.png`, which has no id."""
    if found := _TYPED.fullmatch(link.name.strip()):
        return int(found[1]), found[2] or ""
    return None, link.name.rpartition("/")[2].strip()


def with_typed_ids_tied(stored: str) -> str:
    """Only for a preview, which is stored nowhere and so shows nobody a picture that they may not see already."""

    def tied_if_a_picture(link: Link) -> str:
        pk, _ = typed_id_and_name(link)
        if pk and link.by_a_player:
            return tied(pk, "", link.label).stored
        return link.stored

    return links.replaced(stored, tied_if_a_picture)


def look_of(link: Link) -> Look:
    """From a label such as `|300`, `|300x200` or `|The harbour|300`. A picture always keeps its proportions."""
    words = []
    width = None
    for part in link.label.split("|")[1:]:
        part = part.strip(" \\")
        if size := _SIZE.fullmatch(part):
            width = int(size[1])
        elif part:
            words.append(part)
    return Look(" ".join(words), width)
