"""What the people of each sort of place do, look like and want. The lines are in townsfolk.toml."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Townsfolk:
    """The lines that suit one sort of place."""

    jobs: dict[str, list[str]]
    """Each with the names of the skills that it takes."""
    local_wants: list[str]
    wants: list[str]
    manners: list[str]
    figures: list[str]
    marks: list[str]
    open_ties: list[str]
    secret_ties: list[str]


@cache
def _lines() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "townsfolk.toml").read_text(encoding="utf-8"))


def townsfolk_of(kind_name: str, drawing: str) -> Townsfolk:
    """By a word in the name of a kind of block, or else by its drawing, which every kind has."""
    places = _lines()["places"]
    words = [word.removesuffix("s") for word in re.findall(r"\w+", kind_name.casefold())]
    sort = next((word for word in [*words, drawing] if word in places), "city")
    return Townsfolk(jobs=places[sort]["jobs"], local_wants=places[sort]["wants"], **_lines()["anywhere"])
