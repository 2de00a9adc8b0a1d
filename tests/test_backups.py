"""Backups of the SQLite file, with real commands on a folder of their own."""

import shutil
import signal
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError

from prodigy_site import backups
from tests.servers import Server, Visitor, fails, run


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with Server("--demo", PRODIGY_DATA_DIR=str(folder), DATABASE_URL=None) as server:
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
    shutil.rmtree(folder / "backups", ignore_errors=True)
    return folder


@pytest.fixture
def folder(demo_folder, own_site):
    return Path(shutil.copytree(demo_folder, own_site["PRODIGY_DATA_DIR"]))


def ask(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def campaign_in(path):
    return ask(path, "SELECT name FROM campaigns_campaign")[0][0]


def test_a_running_site_backs_up_and_a_restore_sets_later_play_aside(folder, own_site):
    with Server(**own_site) as server:
        for _ in range(600):
            if daily := list(folder.glob("backups/*-daily.sqlite3")):
                break
            time.sleep(0.1)
        assert Visitor(server.port, server.gm_path).act("rename/", name="Later")[0] == 200
        assert campaign_in(run("backup", **own_site).decode().strip()) == "Later"
        assert "Stop it, then restore" in fails("restore_backup", daily[0].name, **own_site)
    # It was killed, so the latest action is only in the write-ahead log.
    assert daily[0].name.encode() in run("restore_backup", **own_site)
    aside = run("restore_backup", daily[0].name, **own_site).decode().splitlines()[0].partition("set aside as ")[2]
    assert campaign_in(folder / "prodigy.sqlite3") == "The Salt Road"
    run("restore_backup", aside, **own_site)
    with Server(**own_site) as server:
        gm = Visitor(server.port, server.gm_path)
        assert "Later" in gm.read(gm.home)
        assert "Undo" in gm.act("npcs/invent/", name="Guard", rank="Novice", count=1)[1]


def test_a_stopped_sites_one_file_and_its_latest_backup_lack_nothing(folder, own_site, tmp_path):
    with Server(**own_site) as server:
        Visitor(server.port, server.gm_path).act("rename/", name="Later")
        server.process.terminate()
        server.process.wait(30)
    assert campaign_in(shutil.copy(folder / "prodigy.sqlite3", tmp_path)) == "Later"
    assert "Later" in map(campaign_in, folder.glob("backups/*.sqlite3"))


def test_a_lost_database_is_not_quietly_replaced(folder, own_site):
    run("backup", **own_site)
    (folder / "prodigy.sqlite3").write_bytes(b"")
    assert "it has backups" in fails("play", "--no-browser", "--host", "127.0.0.1", "--port", "0", **own_site)


def test_a_migration_comes_only_after_a_backup(folder, own_site):
    undoable = "SELECT count(*) FROM campaigns_event WHERE undoable"
    before = ask(folder / "prodigy.sqlite3", undoable)
    run("migrate", **own_site)
    assert not (folder / "backups").exists()
    (folder / "backups").touch()
    assert "Could not back up" in fails("migrate", "sessions", "zero", "-v0", **own_site)
    assert ask(folder / "prodigy.sqlite3", undoable) == before != [(0,)]
    (folder / "backups").unlink()
    run("migrate", "sessions", "zero", **own_site)
    assert [ask(path, undoable) for path in folder.glob("backups/*-before-upgrade.sqlite3")] == [before]
    assert "from an earlier release" in fails("export_campaign", **own_site)


def test_a_newer_database_is_left_alone(folder, own_site):
    ask(folder / "prodigy.sqlite3", "INSERT INTO django_migrations VALUES (9999, 'combat', '9999_later', '2099-01-01')")
    assert "from a newer release" in fails("play", "--no-browser", "--host", "127.0.0.1", "--port", "0", **own_site)


def test_a_damaged_database_is_restored_and_a_wrong_backup_is_refused(folder, own_site, tmp_path):
    database, backup = folder / "prodigy.sqlite3", Path(run("backup", **own_site).decode().strip())
    database.write_bytes(b"damaged" * 999)
    assert "restore_backup" in fails("export_campaign", **own_site)
    ask(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:300_000])
    (tmp_path / "empty").touch()
    for wrong in ("foreign", "cut", "empty"):
        assert "The database is as it was" in fails("restore_backup", tmp_path / wrong, **own_site)
    assert "There is no file" in fails("restore_backup", "missing", **own_site)
    run("restore_backup", backup, **own_site)
    assert campaign_in(database) == "The Salt Road"
    assert [path.read_bytes()[:7] for path in folder.glob("backups/*set-aside*")] == [b"damaged"]


@pytest.fixture
def small(tmp_path, monkeypatch):
    path = tmp_path / "prodigy.sqlite3"
    ask(path, "CREATE TABLE campaigns_campaign (id, version)")
    monkeypatch.setattr(backups, "database_file", lambda: path)
    return path


def test_rotation_keeps_two_weeks_a_year_of_months_and_all_that_a_person_made(small, monkeypatch):
    for day in range(400):
        monkeypatch.setattr(backups.timezone, "now", lambda day=day: datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day))
        for reason in ["manual", "before-upgrade"] * (day < 7):
            backups.make(reason)
        backups.make_daily()
        backups.make_daily()
    days = [path.name[:10] for path in backups.kept("daily")]
    assert days[:14] == [str(datetime(2031, 2, 4).date() - timedelta(back)) for back in range(14)]
    assert days[14:] == ["2031-01-01", *(f"2030-{month:02}-01" for month in range(12, 2, -1))]
    assert (len(backups.kept("manual")), len(backups.kept("before-upgrade"))) == (7, 5)


def test_play_since_the_days_backup_is_backed_up_and_idleness_is_not(small):
    keeper = backups.Keeper()
    keeper.look()
    assert backups.kept() == []
    for version in range(6):
        ask(small, f"INSERT INTO campaigns_campaign VALUES (1, {version})")
        keeper.look()
        made = backups.kept()
        keeper.look()
        assert backups.kept() == made
    counts = [ask(path, "SELECT count(*) FROM campaigns_campaign")[0][0] for path in backups.kept()]
    assert sorted(counts) == [1, 4, 5, 6]


def test_a_damaged_database_makes_no_backup(small):
    sound = backups.make("daily")
    small.write_bytes(small.read_bytes()[:4096] + b"damaged" * 999)
    with pytest.raises(CommandError, match="Could not back up"):
        backups.make("daily")
    assert list(backups.folder().iterdir()) == [sound]
