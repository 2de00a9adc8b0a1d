"""All the named things of one kind, in a form that is quick to take from the cache and to look through."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice

from campaigns.text.alphabet import fold, name_order
from journal.text.links import Link, folded_name, plain_name


@dataclass(frozen=True)
class NamedThing:
    """A person, a place, a page, a herb or the like, as one viewer knows it."""

    kind: str
    pk: int
    name: str
    text: str = ""
    """What search looks through. See `descriptions`."""
    home_route: str = ""
    """Of the page where it lives, if the viewer has one."""
    home_id: int | None = None
    is_public: bool = False
    folder: str = ""
    """Of a page. It is secret, like its aliases, so a player's own listing has neither."""
    aliases: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.pk}"

    def link(self, heading: str, label: str) -> Link:
        """A link that is tied to it."""
        return Link(plain_name(self.name), heading=heading, label=label, key=self.key, was_public=self.is_public)


class PackedTexts:
    """A list of texts, kept as one run of bytes.

    The cache copies what it holds for each request. Thousands of strings take milliseconds to copy and to look
    through, and one run of bytes next to no time.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        encoded = list(map(str.encode, texts))
        self._bytes = b"\0".join([b"", *encoded, b""])  # So each stands between two NULs, which no stored text holds.
        self._starts = array("I", accumulate([len(text) + 1 for text in encoded], initial=1))

    def __getitem__(self, position: int) -> str:
        return self._bytes[self._starts[position] : self._starts[position + 1] - 1].decode()

    def as_set(self) -> set[str]:
        return set(self._bytes.decode().split("\0")[1:-1])

    def positions_of(self, text: str) -> Iterator[int]:
        """Of the texts that are equal to this one, in order."""
        whole = f"\0{text}\0".encode()
        found = -1
        while (found := self._bytes.find(whole, found + 1)) >= 0:
            yield bisect_right(self._starts, found)

    def positions_with(self, words: list[str]) -> Iterator[int]:
        """Of the texts that hold all these words, in order."""
        longest = max(words, key=len).encode()
        start = self._starts[0]
        while start < len(self._bytes) and (found := self._bytes.find(longest, start)) >= 0:
            position = bisect_right(self._starts, found) - 1
            text = self[position]
            if all(word in text for word in words):
                yield position
            start = self._starts[position + 1]


class Listing:
    """Things of one kind, in the order of their names. Namesakes stay in the order in which they were given."""

    def __init__(self, kind: str, things: Iterable[NamedThing]) -> None:
        ordered = sorted(things, key=lambda thing: name_order(thing.name))
        self.kind = kind
        self._ids = array("q", [thing.pk for thing in ordered])
        self._names = PackedTexts([thing.name for thing in ordered])
        self._texts = PackedTexts([thing.text for thing in ordered])
        self._home_routes = PackedTexts([thing.home_route for thing in ordered])
        self._home_ids = array("q", [thing.home_id or 0 for thing in ordered])
        self._are_public = bytes(thing.is_public for thing in ordered)
        self._folded_names = PackedTexts([folded_name(thing.name) for thing in ordered])
        self._folded_words = PackedTexts([fold(f"{thing.name} {thing.text}") for thing in ordered])
        self._folders = PackedTexts([thing.folder for thing in ordered])
        self._aliases = PackedTexts(["\n".join(thing.aliases) for thing in ordered])
        self._folded_aliases = PackedTexts(folded_name(alias) for thing in ordered for alias in thing.aliases)
        self._alias_owners = array("I", [position for position, thing in enumerate(ordered) for _ in thing.aliases])

    def with_texts(self, text_by_id: Mapping[int, str]) -> "Listing":
        """The same things with other texts. Most have none, so this is much quicker than listing them again."""
        texts = [text_by_id.get(pk, "") for pk in self._ids]
        described = copy(self)
        described._texts = PackedTexts(texts)
        described._folded_words = PackedTexts(fold(f"{self._names[place]} {text}") for place, text in enumerate(texts))
        return described

    def get(self, pk: int) -> NamedThing | None:
        if pk not in self._position_by_id:
            return None
        return self._at(self._position_by_id[pk])

    def position_of(self, thing: NamedThing) -> int:
        return self._position_by_id[thing.pk]

    def named(self, folded: str) -> list[NamedThing]:
        """Those with exactly this folded name."""
        if folded not in self._every_folded_name:  # A page may ask this of thousands of links.
            return []
        return [self._at(position) for position in self._folded_names.positions_of(folded)]

    def with_alias(self, folded: str) -> list[NamedThing]:
        if folded not in self._every_folded_alias:
            return []
        return self._owners_of(self._folded_aliases.positions_of(folded))

    def with_words_in_an_alias(self, words: list[str], most: int) -> list[NamedThing]:
        return self._owners_of(islice(self._folded_aliases.positions_with(words), most))

    def with_name_starting(self, folded: str) -> Iterator[NamedThing]:
        for position in self._folded_names.positions_with([folded]):
            if self._folded_names[position].startswith(folded):
                yield self._at(position)

    def with_words_in_name(self, words: list[str]) -> Iterator[NamedThing]:
        return map(self._at, self._folded_names.positions_with(words))

    def with_words_anywhere(self, words: list[str]) -> Iterator[NamedThing]:
        return map(self._at, self._folded_words.positions_with(words))

    def _owners_of(self, alias_positions: Iterable[int]) -> list[NamedThing]:
        return list(map(self._at, dict.fromkeys(self._alias_owners[position] for position in alias_positions)))

    def _at(self, position: int) -> NamedThing:
        return NamedThing(
            kind=self.kind,
            pk=self._ids[position],
            name=self._names[position],
            text=self._texts[position],
            home_route=self._home_routes[position],
            home_id=self._home_ids[position] or None,
            is_public=bool(self._are_public[position]),
            folder=self._folders[position],
            aliases=tuple(self._aliases[position].splitlines()),
        )

    @cached_property
    def _position_by_id(self) -> dict[int, int]:
        return {pk: position for position, pk in enumerate(self._ids)}

    @cached_property
    def _every_folded_name(self) -> set[str]:
        return self._folded_names.as_set()

    @cached_property
    def _every_folded_alias(self) -> set[str]:
        return self._folded_aliases.as_set()
