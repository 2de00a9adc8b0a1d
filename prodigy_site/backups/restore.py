"""Puts a backup in the SQLite file's place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connection

from campaigns.atomic_write import replacing
from prodigy_site.backups import pictures
from prodigy_site.backups.copies import checked_copy, database_file, folder, new_path

COMPANIONS = ("-wal", "-shm", "-journal")


@contextmanager
def in_use(alone: bool = False) -> Iterator[None]:
    """Servers share this lock and a restore needs it alone. It is SQLite's, so it works everywhere and dies with us."""
    with closing(sqlite3.connect(f"{database_file()}-in-use", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError:
            if alone:
                raise CommandError("Prodigy is running. Stop it, then restore.") from None
            raise CommandError("A backup is being restored. Try again.") from None
        yield


def restore(backup: Path) -> Path | None:
    """Returns where the database that was there is now."""
    database = database_file()
    aside = None
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}. With no file, this command lists the backups.")
    connection.close()
    try:
        with in_use(alone=True), replacing(database) as draft:
            checked_copy(backup, draft)
            _require_ours(draft)
            pictures.take_out_of(draft)
            for place in (backup.parent, folder()):
                pictures.take_from(place)
            if database.exists():
                aside = new_path("set-aside")
                _copy_as_it_lies(database, aside)
            for ending in COMPANIONS:
                Path(f"{database}{ending}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot restore {backup.name}: {error}. The database is as it was.") from None
    return aside


def _copy_as_it_lies(database: Path, target: Path) -> None:
    """Without opening it, since it may be damaged. After a crash its latest actions are in a file beside it."""
    for ending in ("-wal", "-journal"):
        companion = Path(f"{database}{ending}")
        if companion.exists() and companion.stat().st_size:
            _copy(companion, Path(f"{target}{ending}"))
    _copy(database, target)


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as draft:
        shutil.copyfile(source, draft)


def _require_ours(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'campaigns_campaign'").fetchone():
            raise sqlite3.DatabaseError("it is not a database of Prodigy's")
