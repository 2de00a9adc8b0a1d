"""A backup that is carried to another machine restores with its pictures."""

import io
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from campaigns import pictures
from campaigns.log.action import acting
from campaigns.models import Member, User
from prodigy_site.backups import copies
from tests.support import databases
from tests.support.pictures import png
from transfer.actions.campaigns import create_campaign

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="These commands are for SQLite.")


@pytest.fixture
def machine(tmp_path, settings, django_db_blocker, migrated_sqlite):
    """Works in the data folder of this name."""

    @contextmanager
    def machine(name):
        folder = tmp_path / name
        folder.mkdir()
        database = shutil.copy(migrated_sqlite, folder / "prodigy.sqlite3")
        storage = settings.STORAGES["pictures"] | {"OPTIONS": {"location": folder / "pictures"}}
        settings.STORAGES = settings.STORAGES | {"pictures": storage}
        with django_db_blocker.unblock(), databases.switched_to(str(database)):
            yield folder

    return machine


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def add_picture(colour):
    gm = Member.objects.first() or create_campaign(User.objects.create(username="gm"), "Ours")
    stored = pictures.store(pictures.decode(png(colour), "photo.png"))
    with acting(gm) as action:
        pictures.add_picture(action, stored)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("pictures/*")}


def test_a_manual_backup_is_one_file_that_holds_them(machine, tmp_path):
    with machine("old") as old:
        add_picture("red")
        carried = shutil.copy(run("backup").strip(), tmp_path)
    with machine("new") as new:
        assert "missing" not in run("restore_backup", carried)
    assert files_in(new) == files_in(old) != {}
    with closing(sqlite3.connect(new / "prodigy.sqlite3")) as database:
        assert not database.execute("SELECT 1 FROM sqlite_master WHERE name LIKE 'backup%'").fetchall()


def test_automatic_backups_share_one_folder_of_them(machine, tmp_path):
    with machine("old") as old:
        add_picture("red")
        copies.make("daily")
        first = {path: path.stat().st_ino for path in old.glob("backups/pictures/*")}
        add_picture("blue")
        latest = copies.make("latest")
    assert first == {path: path.stat().st_ino for path in first} != {}
    alone = shutil.copy(latest, tmp_path)
    carried = Path(shutil.copytree(latest.parent, tmp_path / "stick"))
    with machine("new") as new:
        assert "Pictures that are missing: 2" in run("restore_backup", alone)
        assert "missing" not in run("restore_backup", carried / latest.name)
    assert files_in(new) == files_in(old)
    assert len(files_in(new)) == 2 * len(pictures.SIZES)


def test_a_name_in_a_backup_never_leads_out_of_the_folder(machine, tmp_path):
    with machine("old"):
        add_picture("red")
        backup = run("backup").strip()
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("INSERT INTO backup_pictures VALUES ('../secret_key', x'00'), ('notes.html', x'00')")
    with machine("new") as new:
        run("restore_backup", backup)
    assert len(files_in(new)) == len(pictures.SIZES)
    assert not (new / "secret_key").exists()
