"""Puts a file's rows into an unlisted campaign that has only its GM.

On SQLite a write holds up every campaign, so rows are built first and then written a batch at a time.
"""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from campaigns.models import Event, Member, stored_name
from rulebook.errors import RuleError
from transfer.campaign_file import unlisted
from transfer.campaign_file.format import Model, Row, Tables, columns
from transfer.campaign_file.renumbering import NAMING_IN_TEXT, Renumbering

CHARACTERS_AT_A_TIME = 1_000_000


def load(tables: Tables, gm: Member) -> None:
    """Whatever the file's GMs did and wrote becomes this one's. Players get new links."""
    renumbering = Renumbering()
    for model, rows in tables.items():
        if model is Member:
            renumbering.ids[Member] = {row["id"]: gm.pk for row in rows if row["is_gm"]}
            rows = [row for row in rows if not row["is_gm"]]
        for batch in _batches(rows):
            renumbering.ids[model] |= _insert(model, renumbering.rows(model, batch), gm.campaign_id)
    for model in NAMING_IN_TEXT:
        for batch in _batches(tables[model]):
            _renumber_texts(model, batch, renumbering, gm.campaign_id)
    gm.campaign.version = max((row["number"] for row in tables[Event]), default=0)
    gm.campaign.save(update_fields=["version"])


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(batch) == unlisted.ROWS_AT_A_TIME or characters >= CHARACTERS_AT_A_TIME:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _renumber_texts(model: Model, rows: list[Row], renumbering: Renumbering, campaign_id: int) -> None:
    changed = {}
    for row in rows:
        texts = renumbering.texts(model, row)
        if row | texts != row:
            changed[renumbering.ids[model][row["id"]]] = texts
    with unlisted.turn(campaign_id):
        for pk, texts in changed.items():
            model._base_manager.filter(pk=pk).update(**texts)


def _insert(model: Model, rows: list[Row], campaign_id: int) -> dict[int, int]:
    own = {"campaign_id": campaign_id} if hasattr(model, "campaign") else {}
    fields = {name: field.attname for name, field in columns(model).items() if name != "id"}
    made = [model(**own, **{attname: row[name] for name, attname in fields.items()}) for row in rows]
    for row, one in zip(rows, made, strict=True):
        try:
            one.clean()
        except ValidationError as error:
            raise RuleError(f"Row {row['id']} of {stored_name(model)} is wrong. {error.messages[0]}") from None
    with unlisted.turn(campaign_id):
        try:
            with transaction.atomic():
                model._base_manager.bulk_create(made)
        except IntegrityError:
            _insert_singly(model, rows, made)
    return {row["id"]: one.pk for row, one in zip(rows, made, strict=True)}


def _insert_singly(model: Model, rows: list[Row], made: list[Any]) -> None:
    """To name the row that the database refuses."""
    for row, one in zip(rows, made, strict=True):
        one.pk = None
        try:
            model._base_manager.bulk_create([one])
        except IntegrityError:
            place = f"Row {row['id']} of {stored_name(model)}" + (f", “{row['name']}”," if "name" in row else "")
            raise RuleError(f"{place} repeats an earlier one, or is beyond the game's limits.") from None
