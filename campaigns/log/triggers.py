"""Database triggers that refuse a game write outside an action, and keep an undo record of each one inside.

They are generated from the model registry after every `migrate`. Signals would miss bulk updates and SET_NULL.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection, models, transaction

from campaigns.log import word_index
from campaigns.models import Change, Event, GameRow, Recording

OUTSIDE_AN_ACTION = "a game row was written outside an action of its campaign"

_RECORDING = Recording._meta.db_table
_INSERT = f"INSERT INTO {Change._meta.db_table} (event_id, table_name, row_id, old, new)"


@cache
def game_tables() -> dict[str, type[models.Model]]:
    """Every game table, and the tables of their many-to-many links."""
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if issubclass(model._meta.auto_created or model, GameRow)  # type: ignore[arg-type]
    }


@contextmanager
def recording(campaign_id: int, event_id: int | None) -> Iterator[None]:
    """Allow writes to one campaign. With no event they leave no undo records, as when it is created or deleted."""
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {_RECORDING} (campaign_id, event_id) VALUES (%s, %s)", [campaign_id, event_id])
        yield
        cursor.execute(f"DELETE FROM {_RECORDING}")


def image_sql(table: str, row: str) -> str:
    """SQL for a row of the table as a JSON object."""
    if connection.vendor == "postgresql":
        return f"to_jsonb({row})"
    columns = [field.column for field in game_tables()[table]._meta.concrete_fields]
    pairs = ", ".join(f"'{column}', {row}.\"{column}\"" for column in columns)
    return f"json_object({pairs})"


def install() -> None:
    statements = list(_statements())
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Replacing them locks every table, which could deadlock with an action on a server that is running.
            digest = hashlib.sha256("".join(statements).encode()).hexdigest()
            cursor.execute("SELECT obj_description(to_regproc('prodigy_record'), 'pg_proc')")
            if cursor.fetchone()[0] == digest:
                return
            statements.append(f"COMMENT ON FUNCTION prodigy_record IS '{digest}'")
        drop()
        for statement in statements:
            cursor.execute(statement)


def drop() -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DROP FUNCTION IF EXISTS prodigy_record() CASCADE")
            return
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name LIKE 'prodigy_%'")
        for (name,) in cursor.fetchall():
            cursor.execute(f'DROP TRIGGER "{name}"')


def before_migrate(plan: list[Any] | None = None, **kwargs: Any) -> None:
    """Triggers name columns, and undo records hold them, so neither outlives a change of schema."""
    if not plan:
        return
    drop()
    word_index.suspend()
    if Change._meta.db_table in connection.introspection.table_names():
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {Change._meta.db_table}")
            cursor.execute(f"UPDATE {Event._meta.db_table} SET undoable = FALSE WHERE undoable")


def after_migrate(**kwargs: Any) -> None:
    if {_RECORDING, *game_tables()} <= set(connection.introspection.table_names()):
        install()
        word_index.install()


def _statements() -> Iterator[str]:
    if connection.vendor == "postgresql":
        return _postgresql_statements()
    return _sqlite_statements()


def _postgresql_statements() -> Iterator[str]:
    yield f"""
        CREATE FUNCTION prodigy_record() RETURNS trigger LANGUAGE plpgsql AS $$
        DECLARE
            action {_RECORDING}%ROWTYPE;
            old_image jsonb := to_jsonb(OLD);
            new_image jsonb := to_jsonb(NEW);
            image jsonb := coalesce(new_image, old_image);
        BEGIN
            SELECT * INTO action FROM {_RECORDING};
            IF NOT FOUND OR (image ->> 'campaign_id')::bigint <> action.campaign_id THEN
                RAISE EXCEPTION '{OUTSIDE_AN_ACTION}' USING ERRCODE = 'integrity_constraint_violation';
            END IF;
            IF action.event_id IS NOT NULL AND old_image IS DISTINCT FROM new_image THEN
                {_INSERT} VALUES (action.event_id, TG_TABLE_NAME, (image ->> 'id')::bigint, old_image, new_image);
            END IF;
            RETURN NULL;
        END $$"""
    for table in game_tables():
        yield f"""
            CREATE TRIGGER prodigy_record AFTER INSERT OR UPDATE OR DELETE ON "{table}"
            FOR EACH ROW EXECUTE FUNCTION prodigy_record()"""


def _sqlite_statements() -> Iterator[str]:
    # SQLite reads every trigger each time it connects, so the shared part stands once, behind a view.
    yield "DROP VIEW IF EXISTS prodigy_write"
    yield "CREATE VIEW prodigy_write (table_name, old, new) AS SELECT NULL, NULL, NULL"
    image = "coalesce(NEW.new, NEW.old)"
    yield f"""
        CREATE TRIGGER prodigy_record INSTEAD OF INSERT ON prodigy_write BEGIN
            SELECT RAISE(ABORT, '{OUTSIDE_AN_ACTION}') WHERE NOT EXISTS (
                SELECT 1 FROM {_RECORDING}
                WHERE campaign_id = coalesce(json_extract({image}, '$.campaign_id'), campaign_id));
            {_INSERT} SELECT event_id, NEW.table_name, json_extract({image}, '$.id'), NEW.old, NEW.new
                FROM {_RECORDING} WHERE event_id IS NOT NULL AND NEW.old IS NOT NEW.new;
        END"""
    for table in game_tables():
        old, new = image_sql(table, "OLD"), image_sql(table, "NEW")
        for verb, images in (("INSERT", f"NULL, {new}"), ("UPDATE", f"{old}, {new}"), ("DELETE", f"{old}, NULL")):
            yield (
                f'CREATE TRIGGER "prodigy_{verb.lower()}_{table}" AFTER {verb} ON "{table}" '
                f"BEGIN INSERT INTO prodigy_write VALUES ('{table}', {images}); END"
            )
