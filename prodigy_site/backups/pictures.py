"""The pictures of backups.

A picture's files never change, so automatic backups share one folder of them, to which each adds what is new.
A manual backup is one file to carry away, and so holds them in a table of its own.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.files import File
from django.core.files.base import ContentFile

from campaigns.pictures import file_names, storage
from campaigns.pictures.files import AtomicStorage

FOLDER = "pictures"
TABLE = "backup_pictures"
FILE_NAME = re.compile(r"[0-9a-f]{64}-[a-z]+\.webp")


def put_beside(backup: Path) -> None:
    _copy_new(_site_folder(), backup.parent / FOLDER)


def take_from(backups_folder: Path) -> None:
    _copy_new(backups_folder / FOLDER, _site_folder())


def put_into(backup: Path) -> None:
    """All of them, since undo records name some that no row does."""
    names = _names_in(_site_folder())
    if not names:
        return
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute(f"CREATE TABLE IF NOT EXISTS {TABLE} (name TEXT PRIMARY KEY, content BLOB)")
        for name in sorted(names):
            content = (_site_folder() / name).read_bytes()
            database.execute(f"INSERT OR REPLACE INTO {TABLE} VALUES (?, ?)", [name, content])


def take_out_of(copy_of_backup: Path) -> None:
    """It is then a plain database again."""
    with closing(sqlite3.connect(copy_of_backup, isolation_level=None)) as database:
        if not _has_table(database, TABLE):
            return
        for name, content in database.execute(f"SELECT name, content FROM {TABLE}"):
            if FILE_NAME.fullmatch(name):
                storage().save(name, ContentFile(content))
        database.execute(f"DROP TABLE {TABLE}")
        database.execute("VACUUM")


def count_missing(database_file: Path) -> int:
    with closing(sqlite3.connect(database_file)) as database:
        if not _has_table(database, "campaigns_picture"):
            return 0
        digests = database.execute("SELECT DISTINCT digest FROM campaigns_picture").fetchall()
    present = _names_in(_site_folder())
    return sum(not present.issuperset(file_names(digest)) for (digest,) in digests)


def _site_folder() -> Path:
    return Path(storage().path(""))


def _names_in(folder: Path) -> set[str]:
    return {path.name for path in folder.glob("*.webp") if FILE_NAME.fullmatch(path.name)}


def _copy_new(source: Path, target: Path) -> None:
    target_storage = AtomicStorage(target)
    for name in _names_in(source) - _names_in(target):
        with (source / name).open("rb") as file:
            target_storage.save(name, File(file))


def _has_table(database: sqlite3.Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())
