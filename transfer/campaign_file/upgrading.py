"""Brings an older file's tables up to date.

A new table or column needs nothing here: a file that lacks it gets no rows, or the column's default. A step is for what
would need more than a default in a migration too: a rename, a removal, or a value that follows from others.
"""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import resources
from typing import Any

from characters.upgrading import give_colours, mark_goons
from journal.text.upgrading import upgrade_pages
from rulebook.errors import RuleError
from rulebook.ranks import MOST_NOTCHES
from transfer.campaign_file.format import Model, Row, columns, models, to_json

Step = Callable[[dict[str, list[Row]]], None]
"""Changes a file's tables, by their names, in place. Their values are not checked yet."""


def count_each_rolls_week(tables: dict[str, list[Row]]) -> None:
    """One count of days used to serve all of a Leader's waiting rolls. Each now starts from it."""
    leading = {skill["id"] for skill in tables["characters.skill"] if skill["role"] == "leader"}
    waiting = {row["id"]: row for row in tables["characters.character"] if row["days_in_a_crowd"]}
    for track in tables["characters.track"]:
        if track["skill"] in leading and (leader := waiting.get(track["character"])):
            later_rolls = min(MOST_NOTCHES, track["notches"] - leader["leader_rolled"] - 1)
            leader["later_crowd_days"] = [leader["days_in_a_crowd"]] * later_rolls


def sort_the_cast(tables: dict[str, list[Row]]) -> None:
    """Characters had no colours, and goons were not told from named people."""
    characters, retainers = tables["characters.character"], tables["characters.retainer"]
    give_colours(characters, retainers)
    mark_goons(characters, retainers, tables["characters.track"], tables["characters.skill"])


def make_a_hook_of_each_line(tables: dict[str, list[Row]]) -> None:
    """A block's hooks were the lines of one text."""
    hooks = tables.setdefault("cities.hook", [])
    for block in tables["cities.block"]:
        for line in block["hooks"].splitlines():
            if line.strip():
                hooks.append({"id": len(hooks) + 1, "block": block["id"], "text": line.strip(), "revealed": False})
        del block["hooks"]


STEPS: list[list[Step]] = [
    [upgrade_pages, count_each_rolls_week, sort_the_cast, make_a_hook_of_each_line],  # From version 1 to 2.
]
VERSION = len(STEPS) + 1


@cache
def first_columns() -> dict[str, list[str]]:
    """The tables of version 1, which every file has."""
    path = resources.files("transfer.campaign_file") / "version_1.toml"
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    return {table: names.split() for table, names in listed.items()}


def upgrade(tables: dict[str, Any], version: int) -> None:
    for name, rows in tables.items():
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise RuleError(f"The table {name[:60]!a} should be a list of rows.")
    for steps in STEPS[version - 1 :]:
        for step in steps:
            # A step may trip over a damaged file. The checks that follow then say what is wrong, and where.
            with suppress(AttributeError, LookupError, TypeError, ValueError):
                step(tables)
    for name, model in models().items():
        if name not in first_columns():
            tables.setdefault(name, [])
        for column, default in later_defaults(name, model).items():
            for row in tables.get(name, []):
                row.setdefault(column, default)


def later_defaults(name: str, model: Model) -> Row:
    """The columns that an older file may lack, each with the value that it then takes."""
    in_version_1 = first_columns().get(name, [])
    defaults = {}
    for column, field in columns(model).items():
        if column in in_version_1 or field.primary_key:
            continue
        if field.has_default() or field.null or field.blank:
            defaults[column] = to_json(field.get_default())
    return defaults
