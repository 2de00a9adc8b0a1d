"""Writes a campaign's file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.utils import timezone
from django.utils.text import slugify

from campaigns.models import Campaign, Member, stored_name
from transfer.campaign_file.format import FORMAT, Model, Row, Tables, columns, models, rows_of, to_json
from transfer.campaign_file.renumbering import NAMING_IN_TEXT, Renumbering
from transfer.campaign_file.upgrading import VERSION

BEGIN_A_SNAPSHOT = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


def export(campaign: Campaign) -> bytes:
    """One row on each line, numbered from 1 in each table. So the same game gives the same file on any database."""
    with _one_moment(campaign):
        tables = {model: _rows(model, campaign) for model in models().values()}
    head = _json({"format": FORMAT, "version": VERSION, "name": campaign.name})[:-1]
    body = ",\n".join(_tables(_numbered(tables)))
    return f'{head}, "tables": {{\n{body}\n}}}}\n'.encode()


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{timezone.now():%Y-%m-%d}.json"


@contextmanager
def _one_moment(campaign: Campaign) -> Iterator[None]:
    """So that no action falls between two tables. Both databases can promise that while play goes on."""
    if connection.in_atomic_block:  # A transaction that has begun cannot be given a snapshot.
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
    for model in NAMING_IN_TEXT:
        for row in numbered[model]:
            row |= {name: text for name, text in renumbering.texts(model, row).items() if name in row}
    return numbered


def _tables(tables: Tables) -> Iterator[str]:
    for model, rows in tables.items():
        lines = ",".join(f"\n    {_json(row)}" for row in rows)
        yield f'  "{stored_name(model)}": [{lines}' + ("\n  ]" if rows else "]")


def _json(row: Row) -> str:
    return json.dumps({name: to_json(value) for name, value in row.items()}, ensure_ascii=False)
