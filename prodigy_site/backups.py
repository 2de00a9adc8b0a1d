"""Backups of the SQLite file: making, rotating and restoring them."""

import logging
import re
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaigns.durable import replacing

DAYS_KEPT = 14
MONTHS_KEPT = 12
UPGRADES_KEPT = 5
LOOK_EVERY = 600
COMPANIONS = ("-wal", "-shm", "-journal")
NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-([a-z-]+)\d*\.sqlite3")


def applies() -> bool:
    return connection.vendor == "sqlite"


def _database() -> Path:
    if not applies():
        raise CommandError("This is for SQLite. For PostgreSQL use pg_dump and pg_restore, as docs/backups.md shows.")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    """Beside the file, and named for it unless it is the usual one, so that two databases never share backups."""
    database = _database()
    return database.with_name("backups" if database.name == "prodigy.sqlite3" else f"{database.name}-backups")


def kept(reason: str | None = None) -> list[Path]:
    """Latest first."""
    found = [(path, NAME.fullmatch(path.name)) for path in folder().glob("*.sqlite3")]
    return sorted((path for path, name in found if name and reason in (None, name[1])), reverse=True)


def make(reason: str) -> Path:
    try:
        with replacing(path := _new_path(reason)) as draft:
            _copy(_database(), draft)
        _rotate(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Could not back up {_database()}: {error}.") from None
    return path


def _new_path(reason: str) -> Path:
    stem = f"{timezone.now():%Y-%m-%d-%H%M%S}-{reason}"
    paths = (folder() / f"{stem}{number if number > 1 else ''}.sqlite3" for number in count(1))
    return next(path for path in paths if not path.exists())


def _copy(source: Path, target: Path) -> None:
    """As one plain file, even while the source is being written. A damaged copy must never push out a sound one."""
    uri = f"{source.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(uri, uri=True)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the file is damaged")


def _rotate(newest: Path) -> None:
    """By count and never by age, so that a year without play removes nothing."""
    daily = kept("daily")
    first_of_months = list({path.name[:7]: path for path in daily}.values())[:MONTHS_KEPT]
    old = {*daily[DAYS_KEPT:], *kept("before-upgrade")[UPGRADES_KEPT:]}
    for path in old - {newest, *first_of_months}:
        path.unlink(missing_ok=True)


def make_daily() -> None:
    if not any(path.name.startswith(f"{timezone.now():%Y-%m-%d}") for path in kept("daily")):
        make("daily")


def keep_making_daily() -> None:
    def watch() -> None:
        while True:
            try:
                make_daily()
            except CommandError as error:
                logging.getLogger(__name__).error("%s It will be tried again.", error)
            time.sleep(LOOK_EVERY)

    threading.Thread(target=watch, name="backups", daemon=True).start()


def before_migrate(plan: list[Any] | None = None, **kwargs: Any) -> None:
    """If this fails, nothing is migrated."""
    if plan and applies() and "campaigns_campaign" in connection.introspection.table_names():
        make("before-upgrade")


def settle() -> None:
    """Move the write-ahead log into the file, so that a copy of the stopped site's one file lacks nothing."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(_database(), timeout=1)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def in_use(alone: bool = False) -> Iterator[None]:
    """Servers share this lock and a restore needs it alone. It is SQLite's, so it works everywhere and dies with us."""
    with closing(sqlite3.connect(f"{_database()}-in-use", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            busy = "Prodigy is running. Stop it, then restore." if alone else "A backup is being restored. Try again."
            raise CommandError(busy) from None
        yield


def restore(backup: Path) -> Path | None:
    """Returns where the database that was there is now."""
    database, aside = _database(), None
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}. With no file, this command lists the backups.")
    connection.close()
    try:
        with in_use(alone=True), replacing(database) as draft:
            _copy(backup, draft)
            _require_ours(draft)
            if database.exists():
                aside = _new_path("set-aside")
                _copy_as_it_lies(database, aside)
            for ending in COMPANIONS:
                Path(f"{database}{ending}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot restore {backup.name}: {error}. The database is as it was.") from None
    return aside


def _copy_as_it_lies(database: Path, target: Path) -> None:
    """Without opening it, since it may be damaged. After a crash its latest actions are in a file beside it."""
    for ending in ("-wal", "-journal", ""):
        source = Path(f"{database}{ending}")
        if not ending or (source.exists() and source.stat().st_size):
            with replacing(Path(f"{target}{ending}")) as copy:
                shutil.copyfile(source, copy)


def _require_ours(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns_campaign'").fetchone():
            raise sqlite3.DatabaseError("it is not a database of Prodigy's")
