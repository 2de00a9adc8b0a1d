"""Which things a typed name can mean."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from journal.queries.listing import Listing, NamedThing
from journal.text.links import Link, folded_name, plain_name

LONGEST_NAME = 200
_KEY = re.compile(r"([a-z]+):([1-9][0-9]{0,18})")
_KIND_AND_ID = re.compile(r"([a-z]+) ([0-9]+)")
_QUOTES = str.maketrans("’‘“”", "''\"\"")


def spelling(name: str) -> str:
    """Without case, but with its accents: Rose is not Rosé."""
    return unicodedata.normalize("NFKC", " ".join(name.split())[:LONGEST_NAME]).casefold().translate(_QUOTES)


def last_part(name: str) -> str:
    """`Places/Old Mill.md` is Old Mill."""
    return name.rpartition("/")[2].strip().removesuffix(".md")


class NameLookup:
    """Finds things of several kinds by key or by name. `load` is called once for each kind that is needed."""

    def __init__(self, kinds: Iterable[str], load: Callable[[str], Listing]) -> None:
        self.kinds = list(kinds)
        self.listing = cache(load)
        self.get = cache(self._get)
        self._with_folded_name = cache(self._find_folded_name)

    def meant_by(self, link: Link) -> tuple[list[NamedThing], str]:
        """The things that an untied link can mean, and its heading unless that is part of their name.

        A folder is ignored, unless it is a kind (`page/Jane`), or a kind and an id (`page 12/Jane`).
        """
        if link.heading and (found := self._named(link.name + link.heading)):
            return found, ""
        if found := self._named(link.name):
            return found, link.heading
        folder, _, name = link.name.partition("/")
        if exact := _KIND_AND_ID.fullmatch(folder):
            thing = self.get(f"{exact[1]}:{exact[2]}")
            if thing and name == short_name(thing):
                return [thing], link.heading
        if not name and not link.name.endswith(".md"):
            return [], link.heading
        found = self._named(last_part(link.name))
        of_that_kind = [thing for thing in found if thing.kind == folder.lower()]
        return of_that_kind or found, link.heading

    def precedence(self, thing: NamedThing) -> tuple[int, int]:
        """A sort key for namesakes."""
        return self.kinds.index(thing.kind), self.listing(thing.kind).position_of(thing)

    def _get(self, key: str) -> NamedThing | None:
        parts = _KEY.fullmatch(key)
        if not parts or parts[1] not in self.kinds:
            return None
        return self.listing(parts[1]).get(int(parts[2]))

    def _named(self, name: str) -> list[NamedThing]:
        """Accents count only if something is spelled just so."""
        alike = self._with_folded_name(folded_name(name))
        if len(alike) < 2:
            return alike
        spelled = spelling(name)
        return [thing for thing in alike if spelling(thing.name) == spelled] or alike

    def _find_folded_name(self, folded: str) -> list[NamedThing]:
        return [thing for kind in self.kinds for thing in self.listing(kind).named(folded)]


def short_name(thing: NamedThing) -> str:
    """For after a kind and an id."""
    return plain_name(thing.name).replace("#", "").replace("^", "")
