"""Puts rows back as undo records say they were. No action has an inverse of its own."""

import json
from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection, transaction
from django.db.models import Model

from campaigns.log.invariants import Cause, change_to_id
from campaigns.log.triggers import game_tables, image_sql
from campaigns.models import Change

Image = dict[str, Any]


class InTheWay(Exception):
    """A later write stands in the way. It is one of `causes`, and `otherwise` may say what would go wrong."""

    def __init__(self, causes: list[Cause], otherwise: str = "") -> None:
        self.causes, self.otherwise = causes, otherwise


def restore(changes: Iterable[Change], keep_later_values: bool = False) -> None:
    """Replay the changes, which come latest first, backwards.

    A column that has changed again is in the way, unless `keep_later_values` leaves it as it is.
    """
    changes = list(changes)
    try:
        with transaction.atomic():
            kept: dict[tuple[str, int], Image] = {}
            for change in changes:
                _restore(change, keep_later_values, kept)
            connection.check_constraints(sorted(_tables_at_risk(changes)))
            _require_valid(changes)
    except IntegrityError:
        tied = [change_to_id(table, row_id) for table, row_id in _tied_rows(changes)]
        # With no row to blame, a unique value was taken, by some later row of the same table.
        raise InTheWay(tied or [Cause(table) for table in {change.table_name for change in changes}]) from None


def _require_valid(changes: list[Change]) -> None:
    """Some columns of old and some of new can make a row that no form would take, and no import either."""
    for table, model in game_tables().items():
        ids = [change.row_id for change in changes if change.table_name == table]
        if ids and model.clean is not Model.clean:
            for row in model._base_manager.filter(pk__in=ids):
                try:
                    row.clean()
                except ValidationError:
                    raise InTheWay([change_to_id(table, row.pk)]) from None


def _restore(change: Change, keep_later_values: bool, kept: dict[tuple[str, int], Image]) -> None:
    """`kept` carries a row's later values from where the replay removes it to where the replay brings it back."""
    table = change.table_name
    old, new = change.old, change.new
    now = _read(table, change.row_id)
    if new is None:
        _write(table, change.row_id, old | kept.pop((table, change.row_id), {}), insert=True)
        return
    touched = [column for column in new if old is None or old[column] != new[column]]
    intact = [column for column in touched if now and now[column] == new[column]]
    if intact != touched and not keep_later_values:
        raise InTheWay([change_to_id(table, change.row_id, *(set(touched) - set(intact)))])
    if old is None:
        if now:
            kept[table, change.row_id] = {column: now[column] for column in touched if column not in intact}
        with connection.cursor() as cursor:
            cursor.execute(f'DELETE FROM "{table}" WHERE id = %s', [change.row_id])
    elif intact:
        _write(table, change.row_id, {column: old[column] for column in intact}, insert=False)


def _read(table: str, row_id: int) -> Image | None:
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT {image_sql(table, "t")} FROM "{table}" t WHERE id = %s', [row_id])
        row = cursor.fetchone()
    return json.loads(row[0]) if row else None


def _write(table: str, row_id: int, values: Image, insert: bool) -> None:
    columns = ", ".join(f'"{column}"' for column in values)
    if connection.vendor == "postgresql":
        source = f'SELECT {columns} FROM jsonb_populate_record(NULL::"{table}", %s::jsonb)'
        parameters = [json.dumps(values)]
    else:
        source = "SELECT " + ", ".join("%s" for _ in values)
        parameters = list(values.values())
    with connection.cursor() as cursor:
        if insert:
            cursor.execute(f'INSERT INTO "{table}" ({columns}) {source}', parameters)
        else:
            cursor.execute(f'UPDATE "{table}" SET ({columns}) = ({source}) WHERE id = %s', [*parameters, row_id])


def _foreign_keys() -> list[tuple[str, str, str]]:
    """Every foreign key of a game table: the table, its column, and the table that it points at."""
    return [
        (table, str(field.column), field.related_model._meta.db_table)  # type: ignore[union-attr]
        for table, model in game_tables().items()
        for field in model._meta.concrete_fields
        if field.related_model
    ]


def _tables_at_risk(changes: list[Change]) -> set[str]:
    removed_from = {change.table_name for change in changes if change.old is None}
    return {change.table_name for change in changes} | {table for table, _, to in _foreign_keys() if to in removed_from}


def _tied_rows(changes: list[Change]) -> list[tuple[str, int]]:
    """The rows that could break a constraint: those pointing at a row to be removed, or wanted by a restored one."""
    rows = []
    for table, column, target in _foreign_keys():
        removed = [change.row_id for change in changes if change.table_name == target and change.old is None]
        if removed:
            pointing = game_tables()[table]._base_manager.filter(**{f"{column}__in": removed})
            rows += [(table, pk) for pk in pointing.values_list("pk", flat=True)]
        if target in game_tables():
            wanted = {change.old[column] for change in changes if change.table_name == table and change.old} - {None}
            rows += [(target, pk) for pk in wanted if not _read(target, pk)]
    return rows
