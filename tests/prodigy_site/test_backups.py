"""Backups of the SQLite file, with real commands on a folder of their own."""

import io
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path, PureWindowsPath

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from prodigy_site.backups import copies
from tests.support import databases, servers
from tests.support.servers import Server, Visitor, until


@pytest.fixture(scope="module")
def demo_file(tmp_path_factory, migrated_sqlite):
    folder = tmp_path_factory.mktemp("demo")
    shutil.copy(migrated_sqlite, folder / "prodigy.sqlite3")
    with Server("--demo", PRODIGY_DATA_DIR=str(folder), DATABASE_URL=None) as server:
        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)
    return folder / "prodigy.sqlite3"


@pytest.fixture
def folder(demo_file, own_site):
    folder = Path(own_site["PRODIGY_DATA_DIR"])
    folder.mkdir()
    shutil.copy(demo_file, folder)
    return folder


@pytest.fixture
def run(folder, own_site, django_db_blocker, settings, monkeypatch):
    """Runs a command on the folder, and returns what it wrote. Only a suite on PostgreSQL needs a process for that."""
    if connection.vendor != "sqlite":
        return lambda *arguments: servers.run(*arguments, **own_site).decode()
    settings.PRODIGY_HOSTS, settings.ALLOWED_HOSTS = [], []  # `play` adds to these.
    monkeypatch.setattr("prodigy_site.management.commands.play.serve", lambda *_, **__: pytest.fail("It started."))

    def run(*arguments):
        output = io.StringIO()
        with django_db_blocker.unblock(), databases.switched_to(str(folder / "prodigy.sqlite3")):
            call_command(*map(str, arguments), stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def fails(run, own_site):
    """Runs a command that should be refused in one line, and returns the line."""
    if connection.vendor != "sqlite":
        return lambda *arguments: servers.fails(*arguments, **own_site)

    def fails(*arguments):
        with pytest.raises(CommandError) as refusal:
            run(*arguments)
        (line,) = str(refusal.value).splitlines()
        return line

    return fails


def ask(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def campaign_in(path):
    return ask(path, "SELECT name FROM campaigns_campaign")[0][0]


def test_a_running_site_backs_up_and_a_restore_sets_later_play_aside(folder, own_site, run):
    with Server(**own_site) as server:
        daily = until(lambda: list(folder.glob("backups/*-daily.sqlite3")))
        assert Visitor(server.port, server.gm_path).act("rename/", name="Later")[0] == 200
        assert campaign_in(run("backup").strip()) == "Later"
        assert "Stop it, then restore" in servers.fails("restore_backup", daily[0].name, **own_site)
    # It was killed, so the latest action is only in the write-ahead log.
    assert daily[0].name in run("restore_backup")
    aside = run("restore_backup", daily[0].name).splitlines()[0].partition("set aside as ")[2]
    assert campaign_in(folder / "prodigy.sqlite3") == "The Salt Road"
    run("restore_backup", aside)
    with Server(**own_site) as server:
        gm = Visitor(server.port, server.gm_path)
        assert "Later" in gm.read(gm.home)
        assert "Undo" in gm.act("npcs/invent/", name="Guard", rank="Novice", count=1)[1]


@pytest.fixture
def _not_under_nohup():
    """A server inherits whether a closed terminal is ignored."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("_not_under_nohup")
@pytest.mark.parametrize("order", ["SIGTERM", "SIGHUP"])
def test_a_stopped_sites_one_file_and_its_latest_backup_lack_nothing(folder, own_site, tmp_path, order):
    with Server(**own_site) as server:
        until(lambda: list(folder.glob("backups/*-daily.sqlite3")))
        Visitor(server.port, server.gm_path).act("rename/", name="Later")
        for _ in range(2):  # A closed terminal says it twice: once by the system, once by the shell.
            server.process.send_signal(signal.Signals[order])
        assert (server.process.wait(60), server.logged()) == (0, "")
    assert campaign_in(shutil.copy(folder / "prodigy.sqlite3", tmp_path)) == "Later"
    assert [campaign_in(path) for path in folder.glob("backups/*-latest.sqlite3")] == ["Later"]


def test_a_lost_database_is_not_quietly_replaced(folder, run, fails):
    run("backup")
    (folder / "prodigy.sqlite3").write_bytes(b"")
    assert "it has backups" in fails("play", "--no-browser", "--host", "127.0.0.1", "--port", "0")


def test_a_migration_comes_only_after_a_backup(folder, run, fails):
    undoable = "SELECT count(*) FROM campaigns_event WHERE undoable"
    before = ask(folder / "prodigy.sqlite3", undoable)
    run("migrate")
    assert not (folder / "backups").exists()
    (folder / "backups").touch()
    assert "Could not back up" in fails("migrate", "sessions", "zero", "-v0")
    assert ask(folder / "prodigy.sqlite3", undoable) == before != [(0,)]
    (folder / "backups").unlink()
    run("migrate", "sessions", "zero")
    assert [ask(path, undoable) for path in folder.glob("backups/*-before-upgrade.sqlite3")] == [before]
    assert "from an earlier release" in fails("export_campaign")


def test_a_newer_database_is_left_alone(folder, fails):
    ask(folder / "prodigy.sqlite3", "INSERT INTO django_migrations VALUES (9999, 'combat', '9999_later', '2099-01-01')")
    assert "from a newer release" in fails("play", "--no-browser", "--host", "127.0.0.1", "--port", "0")


def test_a_damaged_database_is_restored_and_a_wrong_backup_is_refused(folder, run, fails, tmp_path):
    database, backup = folder / "prodigy.sqlite3", Path(run("backup").strip())
    database.write_bytes(b"damaged" * 999)
    assert "restore_backup" in fails("export_campaign")
    ask(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    (tmp_path / "cut").write_bytes(backup.read_bytes()[:300_000])
    (tmp_path / "empty").touch()
    for wrong in ("foreign", "cut", "empty"):
        assert "The database is as it was" in fails("restore_backup", tmp_path / wrong)
    assert "There is no file" in fails("restore_backup", "missing")
    run("restore_backup", backup)
    assert campaign_in(database) == "The Salt Road"
    assert [path.read_bytes()[:7] for path in folder.glob("backups/*set-aside*")] == [b"damaged"]


@pytest.fixture
def small(tmp_path, monkeypatch):
    path = tmp_path / "prodigy.sqlite3"
    ask(path, "CREATE TABLE campaigns_campaign (id, version)")
    monkeypatch.setattr(copies, "database_file", lambda: path)
    return path


def test_rotation_keeps_two_weeks_a_year_of_months_and_all_that_a_person_made(small, monkeypatch):
    for day in range(400):
        monkeypatch.setattr(copies.timezone, "now", lambda day=day: datetime(2030, 1, 1, tzinfo=UTC) + timedelta(day))
        if day < 7:
            copies.make("manual")
            copies.make("before-upgrade")
        copies.make_daily()
        copies.make_daily()
    days = [path.name[:10] for path in copies.kept("daily")]
    assert days[:14] == [str(datetime(2031, 2, 4).date() - timedelta(back)) for back in range(14)]
    assert days[14:] == ["2031-01-01", *(f"2030-{month:02}-01" for month in range(12, 2, -1))]
    assert (len(copies.kept("manual")), len(copies.kept("before-upgrade"))) == (7, 5)


def test_play_since_the_days_backup_is_backed_up_and_idleness_is_not(small, monkeypatch):
    end_of_a_minute = datetime(2030, 1, 1, 20, 0, 58, tzinfo=UTC)
    monkeypatch.setattr(copies.timezone, "now", lambda: end_of_a_minute)
    keeper = copies.Keeper()
    keeper.look()
    assert copies.kept() == []
    for version in range(6):
        ask(small, f"INSERT INTO campaigns_campaign VALUES (1, {version})")
        keeper.look()
        made = copies.kept()
        keeper.look()
        assert copies.kept() == made
    counts = [ask(path, "SELECT count(*) FROM campaigns_campaign")[0][0] for path in copies.kept()]
    assert sorted(counts) == [1, 4, 5, 6]


def test_an_old_backup_that_another_program_holds_stops_no_new_one(small, monkeypatch):
    for _ in range(copies.LATEST_KEPT):
        copies.make("latest")
    oldest, unlink = copies.kept()[-1], Path.unlink

    def as_on_windows(path, **options):
        if path == oldest:
            raise PermissionError("It is being used by another process")
        unlink(path, **options)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    assert copies.make("latest") == copies.kept()[0]


def test_a_damaged_database_makes_no_backup(small):
    sound = copies.make("daily")
    small.write_bytes(small.read_bytes()[:4096] + b"damaged" * 999)
    with pytest.raises(CommandError, match="Could not back up"):
        copies.make("daily")
    assert [path for path in copies.folder().iterdir() if path.name != "pictures"] == [sound]


def test_a_windows_share_is_named_in_a_way_that_sqlite_takes(small):
    assert copies.read_only_uri(PureWindowsPath(r"\\nas\games\a b.db")) == "file:////nas/games/a%20b.db?mode=ro"
    assert copies.read_only_uri(PureWindowsPath(r"C:\games\a.db")) == "file:///C:/games/a.db?mode=ro"
    uri = copies.read_only_uri(PureWindowsPath(f"/{small}"))  # Here, two slashes are as good as one.
    with closing(sqlite3.connect(uri, uri=True)) as database:
        assert database.execute("SELECT count(*) FROM campaigns_campaign").fetchall() == [(0,)]
