"""Brings the database up to this release, or says in one line why that cannot be done."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from prodigy_site.backups import copies

UPGRADE_LOCK = 0x70726F64
LONGEST_WAIT = 600


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


@contextmanager
def upgraded() -> Iterator[None]:
    """The block has the database to itself, among servers that are starting."""
    with _taking_turns():
        is_empty, _ = _survey()
        _migrate(is_empty)
        yield


def require_current() -> None:
    """An empty database is set up. One from an earlier release is left alone, since that may still be running."""
    with _taking_turns():
        is_empty, is_behind = _survey()
        if is_empty:
            _migrate(is_empty)
        elif is_behind:
            raise CommandError("The database is from an earlier release. Run “play” or “migrate” first.")


def _migrate(is_empty: bool) -> None:
    if is_empty and copies.applies() and copies.kept():
        raise CommandError(
            "The database is missing or empty, but it has backups, which “restore_backup” lists. "
            "To start afresh, run “migrate” first."
        )
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _survey() -> tuple[bool, bool]:
    """Whether it is empty, and whether it lacks a migration."""
    with _reaching():
        executor = MigrationExecutor(connection)
    loader = executor.loader
    unknown = set(loader.applied_migrations) - set(loader.disk_migrations)
    if any(app in loader.migrated_apps for app, _name in unknown):
        raise CommandError("The database is from a newer release. Upgrade Prodigy, or restore a backup from before.")
    is_empty = not loader.applied_migrations
    is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))
    return is_empty, is_behind


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except Error as error:
        message = f"Cannot reach the database {connection.settings_dict['NAME']}: {first_line(error)}."
        if connection.vendor == "sqlite":
            message += " If it is damaged, “restore_backup” lists the backups."
        raise CommandError(message) from None


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Several servers or commands may start at the same moment, and none may see the other's half-made database."""
    try:
        with _lock():
            yield
    except (Error, sqlite3.Error) as error:
        raise CommandError(f"Cannot prepare the database: {first_line(error)}") from None


def _lock() -> AbstractContextManager[None]:
    if connection.vendor == "postgresql":
        return _postgresql_lock()
    return _file_lock()


@contextmanager
def _postgresql_lock() -> Iterator[None]:
    with _reaching(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # A lost connection takes its lock with it.
            cursor.execute("SELECT pg_advisory_unlock(%s)", [UPGRADE_LOCK])


@contextmanager
def _file_lock() -> Iterator[None]:
    """It is SQLite's, on an empty file, so it works on every system and dies with the process."""
    path = settings.DATA_DIR / "starting.lock"
    with closing(sqlite3.connect(path, timeout=LONGEST_WAIT, isolation_level=None)) as lock:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        yield
