"""Writes a campaign's file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from django.db import connection, transaction
from django.utils import timezone
from django.utils.text import slugify

from campaigns.models import Campaign, Member, Picture, stored_name
from combat.models import Fighter
from journal.models import Page
from transfer.campaign_file import zips
from transfer.campaign_file.format import FORMAT, Model, Row, Tables, columns, models, rows_of, to_json
from transfer.campaign_file.renumbering import Renumbering
from transfer.campaign_file.upgrading import VERSION

BEGIN_A_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def export(campaign: Campaign) -> bytes:
    """One row on each line, numbered from 1 in each table. So the same game gives the same file on any database."""
    return _whole_file(campaign, stored_tables(campaign, models().values()))


def export_zip(campaign: Campaign, file: IO[bytes]) -> int:
    """The same, with its pictures. Returns how many of those could not be found."""
    tables = stored_tables(campaign, models().values())
    digests = [row["digest"] for row in tables[Picture]]
    return zips.write(file, "campaign.json", _whole_file(campaign, tables), digests)


def stored_tables(campaign: Campaign, wanted: Iterable[Model]) -> Tables:
    """As they were at one moment, with the database's ids."""
    with _snapshot(campaign):
        return {model: _rows(model, campaign) for model in wanted}


def _whole_file(campaign: Campaign, tables: Tables) -> bytes:
    return as_json({"format": FORMAT, "version": VERSION, "name": campaign.name}, _numbered(tables))


def as_json(heading: Row, tables: Tables) -> bytes:
    head = _json(heading).removesuffix("}")
    body = ",\n".join(_table_json(model, rows) for model, rows in tables.items())
    return f'{head}, "tables": {{\n{body}\n}}}}\n'.encode()


def file_name(campaign: Campaign, ending: str = "json") -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{timezone.now():%Y-%m-%d}.{ending}"


@contextmanager
def _snapshot(campaign: Campaign) -> Iterator[None]:
    """So that no action falls between two tables. Both databases can promise that while play goes on."""
    if not transaction.get_autocommit():  # A transaction has begun, and so cannot be given a snapshot.
        campaign.lock()
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN_A_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(model: Model, campaign: Campaign) -> list[Row]:
    found = rows_of(model, campaign)
    if model is Member:
        seats = found.filter(is_screen=False).order_by("pk")
        return [{name: getattr(seat, name) for name in (*columns(model), "is_gm")} for seat in seats]
    return list(found.order_by("pk").values(*columns(model)))


def _numbered(tables: Tables) -> Tables:
    renumbering = Renumbering()
    numbered: Tables = {}
    for model, rows in tables.items():
        moved = renumbering.rows(model, rows)
        renumbering.ids[model] = {row["id"]: number for number, row in enumerate(moved, 1)}
        numbered[model] = [row | {"id": number} for number, row in enumerate(moved, 1)]
    for page in numbered[Page]:
        page["text"] = renumbering.page_text(page["text"])
        page["public_text"] = renumbering.page_text(page["public_text"])
    for model, rows in numbered.items():
        for row in rows:
            row.update(renumbering.texts(model, row))
    for fighter in numbered[Fighter]:
        fighter["aimed_ahead"] = renumbering.aim(fighter["aimed_ahead"])
    return numbered


def _table_json(model: Model, rows: list[Row]) -> str:
    if not rows:
        return f'  "{stored_name(model)}": []'
    lines = ",\n".join(f"    {_json(row)}" for row in rows)
    return f'  "{stored_name(model)}": [\n{lines}\n  ]'


def _json(row: Row) -> str:
    return json.dumps({name: to_json(value) for name, value in row.items()}, ensure_ascii=False)
