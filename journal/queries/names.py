"""Which things a typed name can mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from journal.queries.name_index import Thing
from journal.text.links import Link, folded_name, plain_name

LONGEST = 200
_ONE_THING = re.compile(r"([a-z]+) ([0-9]+)")
_QUOTES = str.maketrans("’‘“”", "''\"\"")


def spelling(name: str) -> str:
    """Without case, but with its accents: Rose is not Rosé."""
    return unicodedata.normalize("NFKC", " ".join(name.split())[:LONGEST]).casefold().translate(_QUOTES)


def last_part(name: str) -> str:
    """`Places/Old Mill.md` is Old Mill."""
    return name.rpartition("/")[2].strip().removesuffix(".md")


class Names:
    def __init__(self, things: Iterable[Thing]) -> None:
        self.by_key = {thing.key: thing for thing in things}
        self._by_folded_name: dict[str, list[Thing]] = defaultdict(list)
        for thing in self.by_key.values():
            self._by_folded_name[folded_name(thing.name)].append(thing)

    def meant_by(self, link: Link) -> tuple[list[Thing], str]:
        """The things that an untied link can mean, and its heading unless that is part of their name.

        A folder is ignored, unless it is a kind (`page/Jane`), or a kind and an id (`page 12/Jane`).
        """
        if link.heading and (found := self._named(link.name + link.heading)):
            return found, ""
        if found := self._named(link.name):
            return found, link.heading
        folder, _, name = link.name.partition("/")
        exact = _ONE_THING.fullmatch(folder)
        thing = self.by_key.get(f"{exact[1]}:{exact[2]}") if exact else None
        if thing and name == short_name(thing):
            return [thing], link.heading
        if not name and not link.name.endswith(".md"):
            return [], link.heading
        found = self._named(last_part(link.name))
        return [thing for thing in found if thing.kind == folder.lower()] or found, link.heading

    def _named(self, name: str) -> list[Thing]:
        """Accents count only if something is spelled just so."""
        alike = self._by_folded_name.get(folded_name(name), [])
        if len(alike) < 2:
            return alike
        spelled = spelling(name)
        return [thing for thing in alike if spelling(thing.name) == spelled] or alike


def short_name(thing: Thing) -> str:
    """For after a kind and an id."""
    return plain_name(thing.name).replace("#", "").replace("^", "")
