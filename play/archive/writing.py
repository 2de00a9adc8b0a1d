"""Writes a campaign's file."""

import json
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from campaigns.models import Campaign, Member
from play.archive.format import FORMAT, VERSION, Model, Row, Tables, columns, models, name_of, rows_of
from play.archive.renumbering import NAMING_IN_TEXT, Renumbering


def export(campaign: Campaign) -> bytes:
    """One row on each line, numbered from 1 in each table. So the same game gives the same file on any database."""
    with transaction.atomic():
        campaign.lock()  # So that no action falls between two tables.
        tables = {model: _rows(model, campaign) for model in models().values()}
    head = _json({"format": FORMAT, "version": VERSION, "name": campaign.name})[:-1]
    body = ",\n".join(_tables(_numbered(tables)))
    return f'{head}, "tables": {{\n{body}\n}}}}\n'.encode()


def file_name(campaign: Campaign) -> str:
    return f"{slugify(campaign.name)[:60] or 'campaign'}-{timezone.now():%Y-%m-%d}.json"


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
        numbered[model] = [row | renumbering.texts(model, row) for row in numbered[model]]
    return numbered


def _tables(tables: Tables) -> Iterator[str]:
    for model, rows in tables.items():
        lines = ",".join(f"\n    {_json(row)}" for row in rows)
        yield f'  "{name_of(model)}": [{lines}' + ("\n  ]" if rows else "]")


def _json(row: Row) -> str:
    return json.dumps({name: _plain(value) for name, value in row.items()}, ensure_ascii=False)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):  # PostgreSQL keeps an object's keys in an order of its own.
        return {key: _plain(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [_plain(one) for one in value]
    if isinstance(value, datetime):
        return value.isoformat()
    return str(value) if isinstance(value, Decimal) else value
