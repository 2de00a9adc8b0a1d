"""Reads a campaign's file, and refuses one that is not whole and sound. Nothing here touches the database."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db.models import BooleanField

from campaigns.models import Calendar, Campaign, HouseRules, Member, stored_name
from characters.models import Activity, Party, Track
from cities.models import HiringSearch, Stay
from herblore.models import Brew
from rulebook import searches
from rulebook.errors import RuleError
from rulebook.ladder import Ladder
from transfer.campaign_file import values, zips
from transfer.campaign_file.format import FORMAT, MOST_BYTES, Model, Row, Tables, columns, links, models
from transfer.campaign_file.pictures import PictureFiles
from transfer.campaign_file.upgrading import VERSION, upgrade

PACK_FORMAT = "prodigy-pack"
NOT_OURS = {
    FORMAT: "That is not a campaign's file from Prodigy. Those are made with “Export”, and end in .zip or .json.",
    PACK_FORMAT: "That is not a pack from Prodigy. Those are made on the page “Packs”, and end in .zip.",
}
BELONGS_ELSEWHERE = {
    FORMAT: "That is a whole campaign, not a pack. Use “Import a campaign”, and then make a pack of it.",
    PACK_FORMAT: "That is a pack, not a whole campaign. Merge it into a campaign, on the page “Packs”.",
}
DETAILS = {Activity.Kind.STAY: Stay, Activity.Kind.SEARCH: HiringSearch, Activity.Kind.BREW: Brew}
"""The kinds of activity that have a second row, and the table that it is in."""


@dataclass(frozen=True)
class CampaignFile:
    """What a file holds, checked and brought up to the current version."""

    name: str
    tables: Tables
    picture_files: PictureFiles = field(default_factory=dict)


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise RuleError(f"A campaign's file may have at most {MOST_BYTES // 10**6} MB, and this one is larger.")


@contextmanager
def opened(file: IO[bytes], any_size: bool = False) -> Iterator[CampaignFile]:
    """A zip, or plain JSON."""
    with zips.opened(file, None if any_size else MOST_BYTES) as package:
        if not any_size:
            require_small(len(package.content))
        yield replace(read(package.content), picture_files=package.picture_files)


def read(content: bytes) -> CampaignFile:
    name, tables = name_and_tables(document_in(content, FORMAT))
    _require_whole_game(tables)
    return CampaignFile(name, tables)


def name_and_tables(document: dict[str, Any]) -> tuple[str, Tables]:
    name = _value(values.reader(Campaign._meta.get_field("name")), document.get("name"), "The campaign's name")
    found = document.get("tables")
    if not name.strip() or not isinstance(found, dict):
        raise RuleError("The file lacks the campaign's name or its tables.")
    upgrade(found, document["version"])
    _require_same(found, models(), "The file", "table")
    tables: Tables = {}
    for label, model in models().items():
        tables[model] = _rows(model, found.pop(label))
        _require_links(model, tables)
    return " ".join(name.split()), tables


def document_in(content: bytes, wanted_format: str) -> dict[str, Any]:
    try:
        document = json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise RuleError(_why_unreadable(content, error, wanted_format)) from None
    if not isinstance(document, dict) or document.get("format") not in list(NOT_OURS):
        raise RuleError(NOT_OURS[wanted_format])
    if document["format"] != wanted_format:
        raise RuleError(BELONGS_ELSEWHERE[document["format"]])
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise RuleError("The file does not say which version of the format it has.")
    if version > VERSION:
        raise RuleError(
            f"The file is from a newer Prodigy: it has version {version}, and this one reads up to {VERSION}. "
            "Upgrade, then import it."
        )
    return document


def _why_unreadable(content: bytes, error: Exception, wanted_format: str) -> str:
    if not content.strip():
        return "The file is empty."
    beginning = content[:400].replace(b"\0", b"")  # An editor may have saved it as UTF-16.
    if wanted_format.encode() not in beginning:
        return NOT_OURS[wanted_format]
    where = ""
    if isinstance(error, json.JSONDecodeError):
        where = f" at line {error.lineno}"
    return f"The file is cut off or damaged{where}. Export or copy it again."


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object. The parser would take the last of two equal keys, and lose the first."""
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError
    return found


def _require_same(found: dict[str, Any], wanted: dict[str, Any], place: str, noun: str) -> None:
    """What is unknown is refused too, since to skip it would lose it."""
    if missing := wanted.keys() - found.keys():
        raise RuleError(f"{place} lacks the {noun} “{min(missing)}”.")
    if unknown := found.keys() - wanted.keys():
        raise RuleError(
            f"{place} has a {noun} that Prodigy does not know: {min(unknown)[:60]!a}. "
            "If a newer Prodigy made the file, upgrade this one."
        )


def _value(reader: Any, value: Any, place: str) -> Any:
    try:
        return reader(value)
    except ValidationError as error:
        raise RuleError(f"{place} is wrong. {error.messages[0][:200]}") from None


def _rows(model: Model, rows: list[Row]) -> list[Row]:
    readers = {name: values.reader(column) for name, column in columns(model).items()}
    if model is Member:
        readers["is_gm"] = values.reader(BooleanField())
    for number, row in enumerate(rows, 1):
        place = f"row {number} of {stored_name(model)}"
        _require_same(row, readers, place.capitalize(), "column")
        for name, reader in readers.items():  # In place, since a copy of a large file's rows would double the memory.
            row[name] = _value(reader, row[name], f"In {place}, “{name}”")
    if len({row["id"] for row in rows}) < len(rows):
        raise RuleError(f"Two rows of {stored_name(model)} have the same id.")
    return sorted(rows, key=lambda row: row["id"])


def _require_links(model: Model, tables: Tables) -> None:
    for name, link in links(model).items():
        there = {None, *(row["id"] for row in tables[link.related_model])}
        for row in tables[model]:
            if row[name] not in there:
                raise RuleError(
                    f"The file points outside itself: “{name}” of {stored_name(model)} {row['id']} "
                    f"is {stored_name(link.related_model)} {row[name]}, which it does not hold."
                )


def _require_whole_game(tables: Tables) -> None:
    for model in (HouseRules, Calendar, Party):
        if len(tables[model]) != 1:
            raise RuleError(f"The table {stored_name(model)} should have exactly one row.")
    top = Ladder.from_json(tables[HouseRules][0]["ranks"]).top
    for row in tables[Track]:
        if row["notches"] > top:
            raise RuleError(f"Row {row['id']} of {stored_name(Track)} has more than the last rank's {top} notches.")
    for kind, details in DETAILS.items():
        detailed = {row["activity"] for row in tables[details]}
        for row in tables[Activity]:
            if row["kind"] == kind and row["id"] not in detailed:
                raise RuleError(f"Row {row['id']} of {stored_name(Activity)} lacks its row in {stored_name(details)}.")
    own_searches = searches.from_json(tables[HouseRules][0]["searches"])
    for row in tables[HiringSearch]:
        if not searches.with_key(own_searches, row["kind"]):
            raise RuleError(f"Row {row['id']} of {stored_name(HiringSearch)} is of a kind that the rules do not have.")
    for row in tables[Activity]:
        if row["done"] > row["days"] or (row["kind"] == Activity.Kind.TRAIN and not row["skill"]):
            raise RuleError(f"Row {row['id']} of {stored_name(Activity)} lacks its skill, or is past its last day.")
