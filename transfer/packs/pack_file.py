"""A pack's file: the campaign file's format, with only some tables and some rows."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.text import slugify

from campaigns.models import Picture, stored_name
from characters.models import Character
from rulebook.errors import RuleError
from transfer.archives import in_words
from transfer.campaign_file import pictures, reading, world, writing, zips
from transfer.campaign_file.format import Model, Row, Tables, columns, models
from transfer.campaign_file.pictures import PictureFiles
from transfer.campaign_file.upgrading import VERSION
from transfer.packs.rows import Rows
from transfer.packs.tables import PACKED, defaults, is_thing, noun, packed_models

MOST_BYTES = 20_000_000
MOST_ROWS = 20_000
"""A merge is one action, and other tables may have to wait for it."""
TOO_LARGE = f"A pack may have at most {MOST_ROWS:,} rows, in {in_words(MOST_BYTES)} without its pictures."


@dataclass(frozen=True)
class Pack:
    name: str
    with_secrets: bool
    rows: Rows
    note: str = ""
    """Says which of its pictures did not come with it."""

    @property
    def file_name(self) -> str:
        return f"{slugify(self.name)[:60] or 'world'}-pack{'' if self.with_secrets else '-without-secrets'}.zip"


def as_json(pack: Pack) -> bytes:
    heading = {"format": reading.PACK_FORMAT, "version": VERSION, "name": pack.name, "secrets": pack.with_secrets}
    content = writing.as_json(heading, {model: pack.rows.tables[model] for model in packed_models()})
    if len(content) > MOST_BYTES or len(pack.rows) > MOST_ROWS:
        raise RuleError(f"{TOO_LARGE} Choose less at once.")
    return content


def write(pack: Pack, file: IO[bytes]) -> None:
    zips.write(file, "pack.json", as_json(pack), [row["digest"] for row in pack.rows.tables[Picture]])


@contextmanager
def opened(file: IO[bytes]) -> Iterator[tuple[Pack, PictureFiles]]:
    """A zip, or its JSON alone. The pictures are not yet checked."""
    with zips.opened(file, MOST_BYTES) as package:
        if len(package.content) > MOST_BYTES:
            raise RuleError(TOO_LARGE)
        yield _read(package), package.picture_files


def _read(package: zips.Package) -> Pack:
    document = reading.document_in(package.content, reading.PACK_FORMAT)
    if isinstance(document.get("tables"), dict):
        document["tables"] = {name: [] for name in models()} | document["tables"]
    name, tables = reading.name_and_tables(document)
    if sum(map(len, tables.values())) > MOST_ROWS:
        raise RuleError(TOO_LARGE)
    for model, rows in tables.items():
        if model in PACKED:
            tables[model] = [_checked(model, row) for row in rows]
        elif rows:
            raise RuleError(f"The pack has rows of {stored_name(model)}, which belong to one campaign's play.")
    _require_distinct_names(tables)
    note = pictures.note_on_missing(tables, package.picture_files)
    rows_with_files = Rows(pictures.without_missing(tables, package.picture_files))
    return Pack(name, document.get("secrets") is not False, rows_with_files, note)


def _checked(model: Model, row: Row) -> Row:
    place = f"Row {row['id']} of {stored_name(model)}"
    if model is Character and not world.KEPT[Character](row):
        raise RuleError(f"{place} is no NPC, and a pack holds nobody else.")
    if PACKED[model].part_of and sum(bool(row[name]) for name in PACKED[model].part_of) != 1:
        raise RuleError(f"{place} should belong to exactly one other row.")
    row = row | defaults(model, PACKED[model].play)
    try:
        model(**{field.attname: row[name] for name, field in columns(model).items() if name != "id"}).clean()
    except ValidationError as error:
        raise RuleError(f"{place} is wrong. {error.messages[0]}") from None
    return row


def _require_distinct_names(tables: Tables) -> None:
    for model in filter(is_thing, PACKED):
        for name, count in Counter(row["name"].strip().casefold() for row in tables[model]).items():
            if not name:
                raise RuleError(f"The pack has a {noun(model)} with no name.")
            if count > 1:
                raise RuleError(f"The pack has {count} {noun(model, count)} called “{name}”.")
