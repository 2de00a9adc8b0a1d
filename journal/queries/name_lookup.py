"""Which things a typed name can mean."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache

from journal.queries.listing import Listing, NamedThing
from journal.text.labels import tidy_folder
from journal.text.links import Link, folded_name, plain_name

LONGEST_NAME = 200
_KEY = re.compile(r"([a-z]+):([1-9][0-9]{0,18})")
_KIND_AND_ID = re.compile(r"([a-z]+) ([0-9]+)")
_EXTENSION = re.compile(r"\.md$", re.IGNORECASE)
_QUOTES = str.maketrans("’‘“”", "''\"\"")


def spelling(name: str) -> str:
    """Without case, but with its accents: Rose is not Rosé."""
    return unicodedata.normalize("NFKC", " ".join(name.split())[:LONGEST_NAME]).casefold().translate(_QUOTES)


def last_part(name: str) -> str:
    """`Places/Old Mill.md` is Old Mill."""
    return _EXTENSION.sub("", name.rpartition("/")[2].strip())


def _in_folder(things: list[NamedThing], typed: str) -> list[NamedThing]:
    """As in Obsidian, a path counts from the top if it can, and else it is the end of a longer one."""
    path = folded_name(tidy_folder(typed))
    pages = [thing for thing in things if thing.kind == "page"]
    from_the_top = [page for page in pages if folded_name(page.folder) == path]
    return from_the_top or [page for page in pages if folded_name(page.folder).endswith(f"/{path}")]


class NameLookup:
    """Finds things of several kinds by key or by name. `load` is called once for each kind that is needed."""

    def __init__(self, kinds: Iterable[str], load: Callable[[str], Listing]) -> None:
        self.kinds = list(kinds)
        self.listing = cache(load)
        self.get = cache(self._get)
        self._with_folded_name = cache(self._find_folded_name)

    def meant_by(self, link: Link) -> tuple[list[NamedThing], str]:
        """The things that an untied link can mean, and its heading unless that is part of their name.

        A folder picks among namesakes. So does a kind (`page/Jane`), or a kind and an id (`page 12/Jane`).
        An alias counts only where nothing has that name.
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
        if not name and not _EXTENSION.search(link.name):
            return [], link.heading
        found = self._named(last_part(link.name))
        of_that_kind = [thing for thing in found if thing.kind == folder.lower()]
        if name and len(found) > 1 and (in_folder := _in_folder(found, link.name.rpartition("/")[0])):
            return in_folder, link.heading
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
        named = [thing for kind in self.kinds for thing in self.listing(kind).named(folded)]
        if named or "page" not in self.kinds:
            return named
        return self.listing("page").with_alias(folded)


def short_name(thing: NamedThing) -> str:
    """For after a kind and an id."""
    return plain_name(thing.name).replace("#", "").replace("^", "")
