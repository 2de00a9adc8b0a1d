"""How someone is drawn: their picture, or else a monogram on a colour and a heraldic field."""

import zlib
from dataclasses import dataclass, replace

HUES = ("blue", "green", "ochre", "rose", "teal", "slate", "umber")
"""Each has a class in static/css/tokens.css. White reads well on all of them, and none is the violet of a secret."""
FIELDS = ("bend", "pale", "chevron", "fess", "quarter")
FOE = "foe"
TITLES = {"the", "old", "captain", "sergeant", "judge", "mother", "father", "brother", "sister", "lord", "lady", "sir"}
"""A monogram passes over these, so that two captains differ."""


@dataclass(frozen=True)
class Crest:
    hue: str
    field: str
    letters: str
    picture_id: int | None = None
    campaign_id: int | None = None
    """Of the picture, for its address."""

    @classmethod
    def of_name(cls, name: str, hue: str = "") -> "Crest":
        """The same name always gives the same crest. Without a `hue`, the name picks one."""
        number = zlib.crc32(name.encode())
        if not hue:
            return cls(HUES[number % len(HUES)], FIELDS[number % len(FIELDS)], monogram(name))
        return cls(hue, FIELDS[HUES.index(hue) % len(FIELDS)], monogram(name))

    def with_picture(self, picture_id: int | None, campaign_id: int) -> "Crest":
        if not picture_id:
            return self
        return replace(self, picture_id=picture_id, campaign_id=campaign_id)

    def as_foe(self) -> "Crest":
        """Foes are red and square."""
        return replace(self, hue=FOE, field="")


def least_used_hue(taken: list[str]) -> str:
    """Among equals, the first of `HUES`."""
    return min(HUES, key=taken.count)


def monogram(name: str) -> str:
    """The letter that tells namesakes apart, such as the B of "Pirate B", or else the name's first."""
    words = name.split()
    if len(words) > 1 and len(words[-1]) <= 2 and (words[-1].isupper() or words[-1].isdigit()):
        return words[-1]
    if len(words) > 1 and words[0].lower() in TITLES:
        name = words[1]
    for character in name:
        if character.isalnum():
            return character.upper()[0]
    return "?"
