import os
import random
from urllib.parse import quote

import pytest
from django.db import connection
from django.test.utils import setup_databases, teardown_databases

from tests.cast import Table
from tests.postgres import Postgres, programs
from tests.servers import Server


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Always make the test database: tests against a real server use it without pytest-django's marks."""
    with django_db_blocker.unblock():
        databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    yield
    with django_db_blocker.unblock():
        teardown_databases(databases, verbosity=0)


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("campaigns.action.chance", random.Random(1))


@pytest.fixture(autouse=True)
def _prepared_queries_are_the_plain_ones(monkeypatch):
    def check(build, arguments, statement):
        sql, parameters = build(*arguments).query.sql_with_params()
        assert statement == (sql, tuple(parameters)), build

    monkeypatch.setattr("campaigns.prepared.check", check)


@pytest.fixture
def table(db):
    return Table()


@pytest.fixture
def demo(db):
    return Table(demo=True)


@pytest.fixture(scope="session")
def database_url(django_db_setup):
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{config['NAME']}"
    return f"postgres://{config['USER']}:{quote(config['PASSWORD'])}@{config['HOST']}:{config['PORT']}/{config['NAME']}"


@pytest.fixture(scope="session")
def server(database_url):
    """A real server on the test database. Django's own test server cannot stream."""
    with Server(DATABASE_URL=database_url, PRODIGY_HOSTS="table.test") as running:
        yield running


@pytest.fixture
def committed(django_db_setup, django_db_blocker, monkeypatch):
    """The database with no test transaction, so that a server sees what the test writes. Nothing is cleaned up."""
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread.
    with django_db_blocker.unblock():
        yield
        connection.close()


@pytest.fixture
def live(committed):
    return Table()


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("This test needs PostgreSQL's server programs.")
    with Postgres() as running:
        yield running


@pytest.fixture
def own_site(tmp_path):
    """The environment of a site with its own folder and SQLite file."""
    return {"PRODIGY_DATA_DIR": str(tmp_path / "dätä #1?"), "DATABASE_URL": None}
