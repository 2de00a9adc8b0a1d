import os
import random
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import setup_databases, teardown_databases

from campaigns.log.action import Action
from screens.forms import LOG_KINDS
from tests.support import databases
from tests.support.cast import Cast, Founded
from tests.support.fighting import Battle, foe
from tests.support.postgres import Postgres, programs
from tests.support.regions import watch_reads
from tests.support.servers import Server


@pytest.fixture(scope="session")
def migrated_sqlite(pytestconfig):
    """An empty SQLite file that is up to date. Copy it: every test shares it."""
    return databases.migrated_file(pytestconfig.cache.mkdir("migrated"))


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker, django_db_modify_db_settings):
    """Always make the test database: tests against a real server use it without pytest-django's marks."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        config["NAME"] = str(shutil.copy(request.getfixturevalue("migrated_sqlite"), config["TEST"]["NAME"]))
        yield
        return
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    yield
    with django_db_blocker.unblock():
        teardown_databases(made, verbosity=0)


@pytest.fixture(autouse=True)
def _empty_and_watched_cache(monkeypatch):
    """Each test's campaign is a copy of the same one, tokens and all, so none may see what another cached."""
    cache.clear()
    watch_reads(monkeypatch)


@pytest.fixture(autouse=True)
def _only_kinds_that_the_log_can_filter(monkeypatch):
    known = {kind for kinds in LOG_KINDS.values() for kind in kinds}
    tell = Action.tell

    def checked(action, kind, *args, **kwargs):
        assert kind in known, f"Add {kind!r} to LOG_KINDS, in screens/forms.py, or use a kind from there."
        tell(action, kind, *args, **kwargs)

    monkeypatch.setattr(Action, "tell", checked)


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("campaigns.log.action.chance", random.Random(1))


@pytest.fixture(scope="session")
def _founded_cast(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return Founded(demo=False)


@pytest.fixture(scope="session")
def _founded_demo(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        return Founded(demo=True)


@pytest.fixture
def cast(_founded_cast, db):
    return _founded_cast.again()


@pytest.fixture
def demo(_founded_demo, db):
    return _founded_demo.again()


@pytest.fixture(scope="session")
def _committed_database(django_db_setup, django_db_blocker):
    """A database apart, so that what a server and its tests leave behind meets no other test."""
    with ExitStack() as stack:
        with django_db_blocker.unblock():
            name = stack.enter_context(databases.copy_of_database())
        yield name
        with django_db_blocker.unblock():
            stack.close()


@pytest.fixture(scope="session")
def database_url(_committed_database):
    return databases.url_of(_committed_database)


@pytest.fixture(scope="session")
def server(database_url):
    """A real server on the test database. Django's own test server cannot stream."""
    with Server(DATABASE_URL=database_url, PRODIGY_HOSTS="table.test") as running:
        yield running


@pytest.fixture
def committed(_committed_database, django_db_blocker, monkeypatch):
    """The database with no test transaction, so that a server sees what the test writes. Nothing is cleaned up."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread.
    with django_db_blocker.unblock(), databases.switched_to(_committed_database):
        yield


@pytest.fixture
def live(committed):
    return Cast()


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs PostgreSQL's server programs.")
    with Postgres(fsync=False) as running:
        yield running


@pytest.fixture
def own_site(tmp_path):
    """The environment of a site with its own folder and SQLite file."""
    return {"PRODIGY_DATA_DIR": str(tmp_path / "dätä #1?"), "DATABASE_URL": None}


@pytest.fixture
def migrated_site(own_site, migrated_sqlite):
    """The same, with its SQLite file made already, which saves a first start's migrations."""
    folder = Path(own_site["PRODIGY_DATA_DIR"])
    folder.mkdir()
    shutil.copy(migrated_sqlite, folder / "prodigy.sqlite3")
    return own_site


@pytest.fixture
def mob(cast):
    """Mercedes is the hub of two Professionals, without a map."""
    battle = Battle(cast, [cast.mercedes, cast.jane], [foe(cast, "Ox"), foe(cast, "Rat", "Cutlass", 1)])
    battle.engage("Mercedes Ox", "Mercedes Rat")
    return battle
