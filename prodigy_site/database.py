"""Brings the database up to this release, or says in one line why that cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError, call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from prodigy_site import backups

UPGRADE_LOCK = 0x70726F64


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


@contextmanager
def upgraded() -> Iterator[None]:
    """The block has the database to itself, among servers that are starting."""
    is_empty, _ = _survey()
    if is_empty and backups.applies() and backups.kept():
        raise CommandError(
            "The database is missing or empty, but it has backups, which “restore_backup” lists. "
            "To start afresh, run “migrate” first."
        )
    try:
        with _taking_turns():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            yield
    except Error as error:
        raise CommandError(f"Cannot prepare the database: {first_line(error)}") from None


def require_current() -> None:
    """An empty database is set up. One from an earlier release is left alone, since that may still be running."""
    is_empty, is_behind = _survey()
    if is_empty:
        with upgraded():
            pass
    elif is_behind:
        raise CommandError("The database is from an earlier release. Run “play” or “migrate” first.")


def _survey() -> tuple[bool, bool]:
    """Whether it is empty, and whether it lacks a migration."""
    try:
        executor = MigrationExecutor(connection)
    except Error as error:
        way_out = " If it is damaged, “restore_backup” lists the backups." * (connection.vendor == "sqlite")
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot reach the database {name}: {first_line(error)}.{way_out}") from None
    loader = executor.loader
    if any(key not in loader.disk_migrations and key[0] in loader.migrated_apps for key in loader.applied_migrations):
        raise CommandError("The database is from a newer release. Upgrade Prodigy, or restore a backup from before.")
    return not loader.applied_migrations, bool(executor.migration_plan(loader.graph.leaf_nodes()))


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Several servers may start on one PostgreSQL at the same moment."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
    try:
        yield
    finally:
        connection.close()  # The lock goes with it.
