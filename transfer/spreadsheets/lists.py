"""Cells that list other rows by name: a condition's skills, a style's weapon sets, and the conditions of effects."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from characters.models import Condition, Skill, Weapon
from herblore.models import Effect
from rulebook.errors import RuleError
from transfer.spreadsheets.columns import key

EFFECT_LINKS = {"effect conditions": "condition", "overdose conditions": "overdose"}
"""The columns of herbs, with the field of an effect that each fills."""
LONGEST_LIST = 4000
LONGEST_NAME = 200
"""With room for stray spaces."""


def skills_cell(skills: Iterable[Skill]) -> str:
    return ", ".join(skill.name for skill in skills)


def read_skills(text: str, skills: dict[str, Skill]) -> list[Skill]:
    return list(dict.fromkeys(skill for skill, _ in _named_in(text, ",;\n", skills, "skill")))


def read_weapon_sets(text: str, weapons: dict[str, Weapon]) -> list[set[Weapon]]:
    """A plus joins weapons, and a new line or a semicolon starts the next set. A comma could mean either."""
    sets: list[set[Weapon]] = [set()]
    for weapon, separator in _named_in(text, "+;,\n", weapons, "weapon"):
        if separator == ",":
            raise RuleError("join a set's weapons with +, and put a semicolon or a new line between sets.")
        sets[-1].add(weapon)
        if separator != "+":
            sets.append(set())
    return [weapon_set for weapon_set in sets if weapon_set]


def effect_links_cell(effects: Iterable[Effect], link: str) -> str:
    return "\n".join(f"{effect.name}: {getattr(effect, link)}" for effect in effects if getattr(effect, link))


def read_effect_links(text: str, effects: list[Effect], conditions: dict[str, Condition]) -> dict[str, Condition]:
    """From entries like “love: Smitten”, by the `key` of the effect's name."""
    _require_short(text)
    by_name = {key(effect.name): effect for effect in effects}
    links: dict[str, Condition] = {}
    while text := text.lstrip(" \t,;\n"):
        if ":" not in text:
            raise RuleError(f"“{text}” does not name an effect and its condition, like “love: Smitten”.")
        effect, _, text = _first_named(text, ":", by_name, "this herb has no effect")
        condition, _, text = _first_named(text.lstrip(), ",;\n", conditions, "this campaign has no condition")
        if links.setdefault(key(effect.name), condition) != condition:
            raise RuleError(f"“{effect}” is given two conditions, and takes one.")
    return links


def _require_short(text: str) -> None:
    if len(text) > LONGEST_LIST:
        raise RuleError(f"it is longer than {LONGEST_LIST} characters.")


def _named_in(text: str, separators: str, named: dict[str, Any], noun: str) -> Iterator[tuple[Any, str]]:
    """Each row that the text names, with the separator that follows it."""
    _require_short(text)
    while text := text.lstrip():
        row, separator, text = _first_named(text, separators, named, f"this campaign has no {noun}")
        yield row, separator


def _first_named(text: str, separators: str, named: dict[str, Any], lacking: str) -> tuple[Any, str, str]:
    """The row, the separator after it, and the rest. The longest name wins, so “Sword +1” is one weapon."""
    ends = [found.start() for found in re.finditer(f"[{re.escape(separators)}]|$", text[:LONGEST_NAME])]
    for end in reversed(ends):
        if row := named.get(key(text[:end])):
            return row, text[end : end + 1], text[end + 1 :]
    raise RuleError(f"{lacking} called “{text[: ends[0]].strip()}”.")
