"""Which of the drawings in static/art/ heads a block. A GM may add or rename kinds, so every kind finds one."""

import re
from collections.abc import Collection

BY_WORD = {
    "harbour": ("careenage", "harbour", "harbor", "dock", "quay", "wharf", "shipyard", "port"),
    "shore": ("beach", "shore", "cove"),
    "baths": ("bathhouse", "bath", "spring"),
    "arena": ("arena", "pit", "barracks"),
    "field": ("field", "green", "park"),
    "works": ("building", "quarry", "ruin"),
    "casino": ("casino",),
    "stage": ("theatre", "theater", "music", "playhouse"),
    "camp": ("storyteller", "jongleur", "camp", "circus", "fair"),
    "library": ("library", "school", "college", "archive"),
    "market": ("market", "bazaar"),
    "forge": ("workshop", "forge", "smithy"),
    "inn": ("inn", "tavern", "lodging", "cookshop"),
    "apothecary": ("apothecary", "herbalist"),
    "cloister": ("hospice", "temple", "shrine", "monastery", "garden"),
}
"""Words in a kind's name, which may also be plural."""

BY_USE = {
    "stillroom": "apothecary",
    "care": "cloister",
    "gambling": "casino",
    "restful": "baths",
    "beds": "inn",
    "shops": "market",
    "food": "inn",
    "physical": "field",
    "social": "stage",
    "mental": "library",
}
"""For a name with none of those words: the first of these columns that is set."""


def drawing_for(kind_name: str, uses: Collection[str]) -> str:
    words = re.findall(r"\w+", kind_name.casefold())
    for drawing, nouns in BY_WORD.items():
        if any(noun in words or f"{noun}s" in words for noun in nouns):
            return drawing
    for use, drawing in BY_USE.items():
        if use in uses:
            return drawing
    return "city"
