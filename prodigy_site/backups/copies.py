"""Backups of the SQLite file: making and rotating them."""

import logging
import re
import sqlite3
import threading
import time
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path, PurePath
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from campaigns.atomic_write import replacing
from prodigy_site.backups import pictures
from prodigy_site.storage import DURABLE

DAYS_KEPT = 14
MONTHS_KEPT = 12
UPGRADES_KEPT = 5
LATEST_KEPT = 3
LOOK_EVERY = 900
NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-(?P<reason>[a-z-]+)\.sqlite3")
STAMP = "%Y-%m-%d-%H%M%S"


def applies() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    if not applies():
        raise CommandError("This is for SQLite. For PostgreSQL use pg_dump and pg_restore, as docs/backups.md shows.")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    """Beside the file, and named for it unless it is the usual one, so that two databases never share backups."""
    database = database_file()
    if database.name == "prodigy.sqlite3":
        return database.with_name("backups")
    return database.with_name(f"{database.name}-backups")


def kept(reason: str | None = None) -> list[Path]:
    """All of the backups, or those that were made for this reason. Latest first."""
    backups = []
    for path in folder().glob("*.sqlite3"):
        name = NAME.fullmatch(path.name)
        if name and (reason is None or name["reason"] == reason):
            backups.append(path)
    return sorted(backups, reverse=True)


def make(reason: str) -> Path:
    """Pictures are copied after the database, so none that it names is missed. A manual backup holds its own."""
    try:
        path = new_path(reason)
        with replacing(path) as draft:
            checked_copy(database_file(), draft)
            if reason == "manual":
                pictures.put_into(draft)
        _rotate(path)
        if reason != "manual":
            pictures.put_beside(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Could not back up {database_file()}: {error}.") from None
    return path


def new_path(reason: str) -> Path:
    """Named for the time, put off by a second or so if need be, so that names sort as they were made."""
    moment = timezone.now()
    soon = (moment + timedelta(minutes=5)).strftime(STAMP)  # Any later is from a clock that was wrong.
    last_stamp = max((path.name[: len(soon)] for path in kept() if path.name < soon), default="")
    while True:
        stamp = moment.strftime(STAMP)
        path = folder() / f"{stamp}-{reason}.sqlite3"
        if stamp > last_stamp and not path.exists():
            return path
        moment += timedelta(seconds=1)


def checked_copy(source: Path, target: Path) -> None:
    """As one plain file, even while the source is being written. A damaged copy must never push out a sound one."""
    uri = read_only_uri(source.resolve())
    with closing(sqlite3.connect(uri, uri=True)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the file is damaged")


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a Windows share's `//server/share` goes into the URI's path."""
    uri = path.as_uri()
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode=ro"


def _rotate(newest: Path) -> None:
    """By count and never by age, so that a year without play removes nothing."""
    daily = kept("daily")
    first_by_month = {path.name[: len("2000-01")]: path for path in daily}  # Each earlier day replaces a later.
    first_of_months = list(first_by_month.values())[:MONTHS_KEPT]
    old = {*daily[DAYS_KEPT:], *kept("before-upgrade")[UPGRADES_KEPT:], *kept("latest")[LATEST_KEPT:]}
    for draft in folder().glob(".*.draft*"):
        with suppress(FileNotFoundError):  # Another process has just finished it.
            if draft.stat().st_mtime < time.time() - 24 * 3600:
                old.add(draft)
    for path in old - {newest, *first_of_months}:
        with suppress(PermissionError):  # Windows keeps a file that a virus scanner has open. It goes next time.
            path.unlink(missing_ok=True)


def make_daily() -> bool:
    """False if today's was made already."""
    today = f"{timezone.now():%Y-%m-%d}"
    if any(path.name.startswith(today) for path in kept("daily")):
        return False
    make("daily")
    return True


class Keeper:
    """Backs up a running site: daily, and besides that whatever was played since, so that no evening waits a month."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._saved_versions: list[tuple[int, int]] = []

    def __enter__(self) -> None:
        threading.Thread(target=self._watch, name="backups", daemon=True).start()

    def __exit__(self, *exception: object) -> None:
        # The write-ahead log goes into the file, so that a copy of the stopped site's one file lacks nothing.
        # That comes before the slower backup, since Windows gives a closed console only a few seconds.
        with self._lock, suppress(sqlite3.Error), closing(sqlite3.connect(database_file(), timeout=1)) as database:
            database.executescript(f"{DURABLE}; PRAGMA wal_checkpoint(TRUNCATE)")
        self.look()

    def look(self) -> None:
        with self._lock:
            try:
                with closing(sqlite3.connect(database_file())) as database:
                    versions = database.execute("SELECT id, version FROM campaigns_campaign").fetchall()
                if versions:
                    made_daily = make_daily()
                    if not made_daily and versions != self._saved_versions:
                        make("latest")
                self._saved_versions = versions
            except (CommandError, OSError, sqlite3.Error) as error:
                logging.getLogger(__name__).error("No backup was made: %s", error)

    def _watch(self) -> None:
        while True:
            self.look()
            time.sleep(LOOK_EVERY)


def before_migrate(plan: list[Any] | None = None, **kwargs: Any) -> None:
    """If this fails, nothing is migrated."""
    if plan and applies() and "campaigns_campaign" in connection.introspection.table_names():
        make("before-upgrade")
