"""Puts a file's rows into an unlisted campaign that has only its GM.

On SQLite a write holds up every campaign, so rows are built first and then written a batch at a time.
"""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from campaigns.log import play
from campaigns.models import Event, Line, Member, stored_name
from combat.models import Fighter
from journal.models import Page
from journal.text.columns import derived_columns
from rulebook.errors import RuleError
from transfer.campaign_file import unlisted
from transfer.campaign_file.format import Model, Row, Tables, columns
from transfer.campaign_file.renumbering import Renumbering, has_links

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
    for batch in _batches(tables[Page]):
        _finish_pages(batch, renumbering, gm.campaign_id)
    for model, rows in tables.items():
        for batch in _batches([row for row in rows if has_links(model, row)]):
            texts = {renumbering.ids[model][row["id"]]: renumbering.texts(model, row) for row in batch}
            _update(model, texts, gm.campaign_id)
    for batch in _batches(tables[Fighter]):
        _finish_fighters(batch, renumbering, gm.campaign_id)
    gm.campaign.version = max((row["number"] for row in tables[Event]), default=0)
    gm.campaign.latest_play = _latest_play(tables)
    gm.campaign.save(update_fields=["version", "latest_play"])


def _latest_play(tables: Tables) -> list[int]:
    played = {line["event"] for line in tables[Line] if play.is_play(line["kind"], line["to_players"])}
    return play.latest(event["number"] for event in tables[Event] if event["id"] in played)


def _batches(rows: list[Row]) -> Iterator[list[Row]]:
    batch: list[Row] = []
    characters = 0
    for row in rows:
        batch.append(row)
        characters += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(batch) == unlisted.ROWS_AT_A_TIME or characters >= CHARACTERS_AT_A_TIME:
            yield batch
            batch = []
            characters = 0
    if batch:
        yield batch


def _finish_pages(pages: list[Row], renumbering: Renumbering, campaign_id: int) -> None:
    """Renumber their links, and work out every column that follows from the text, whatever the file says of it."""
    changes = {}
    for page in pages:
        derived = derived_columns(renumbering.page_text(page["text"]))
        changes[renumbering.ids[Page][page["id"]]] = derived | {"vault_text": renumbering.page_text(page["vault_text"])}
    _update(Page, changes, campaign_id)


def _finish_fighters(fighters: list[Row], renumbering: Renumbering, campaign_id: int) -> None:
    changes = {}
    for fighter in fighters:
        if aim := fighter["aimed_ahead"]:
            changes[renumbering.ids[Fighter][fighter["id"]]] = {"aimed_ahead": renumbering.aim(aim)}
    _update(Fighter, changes, campaign_id)


def _update(model: Model, changes: dict[int, Row], campaign_id: int) -> None:
    with unlisted.turn(campaign_id):
        for pk, values in changes.items():
            model._base_manager.filter(pk=pk).update(**values)


def _insert(model: Model, rows: list[Row], campaign_id: int) -> dict[int, int]:
    """Returns each row's id in the database, by its id in the file."""
    instances = [_build(model, row, campaign_id) for row in rows]
    with unlisted.turn(campaign_id):
        try:
            with transaction.atomic():
                model._base_manager.bulk_create(instances)
        except IntegrityError:
            _insert_singly(model, rows, instances)
    return {row["id"]: instance.pk for row, instance in zip(rows, instances, strict=True)}


def _build(model: Model, row: Row, campaign_id: int) -> Any:
    """An unsaved instance that has passed its model's own checks."""
    values = {field.attname: row[name] for name, field in columns(model).items() if name != "id"}
    if hasattr(model, "campaign"):
        values["campaign_id"] = campaign_id
    instance = model(**values)
    try:
        instance.clean()
    except ValidationError as error:
        raise RuleError(f"Row {row['id']} of {stored_name(model)} is wrong. {error.messages[0]}") from None
    return instance


def _insert_singly(model: Model, rows: list[Row], instances: list[Any]) -> None:
    """To name the row that the database refuses."""
    for row, instance in zip(rows, instances, strict=True):
        instance.pk = None
        try:
            model._base_manager.bulk_create([instance])
        except IntegrityError:
            place = f"Row {row['id']} of {stored_name(model)}"
            if "name" in row:
                place += f", “{row['name']}”,"
            raise RuleError(f"{place} repeats an earlier one, or is beyond the game's limits.") from None
