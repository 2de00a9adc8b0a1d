"""The kinds of thing that are world data, and the list that each belongs to."""

from dataclasses import dataclass

from characters.crests import Crest
from journal.queries.listing import NamedThing


@dataclass(frozen=True)
class Group:
    """One list of things."""

    route: str
    title: str
    kinds: tuple[str, ...]


GROUPS = {
    "factions": Group("factions", "Factions", ("faction",)),
    "creatures": Group("creatures", "Creatures", ("creature",)),
    "herbs": Group("herbal", "Herbs", ("herb",)),
    "items": Group("items", "Items", ("good", "weapon", "armour")),
}
GROUP_OF = {kind: group for group in GROUPS.values() for kind in group.kinds}
"""Its keys are all the kinds. People and places have pages and actions of their own."""

NOUNS = {
    "page": "page",
    "character": "person",
    "creature": "creature",
    "faction": "faction",
    "thread": "thread",
    "herb": "herb",
    "good": "good",
    "weapon": "weapon",
    "armour": "armour",
    "city": "city",
    "neighborhood": "neighborhood",
    "block": "block",
}
"""What the GM calls each kind that a link can mean, but for a fight, which needs more than a name to be made."""


def crest_of(thing: NamedThing) -> Crest | None:
    """The same as in the bestiary and among a person's ties. Herbs and items have none."""
    if thing.kind == "creature":
        return Crest.of_name(thing.name).as_foe()
    if thing.kind == "faction":
        return Crest.of_name(thing.name)
    return None
