"""What a release stored opens whole in every later one. Never change these fixtures; add those of a new version."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.crawling import Page
from tests.support.servers import Server, Visitor, migrated_database, run

FIXTURES = Path(__file__).parents[1] / "fixtures"


def assert_whole(export):
    """A later release may have more tables and columns, and more of the log, but must lack nothing."""
    now = json.loads(export)["tables"]
    for name, rows in json.loads((FIXTURES / "campaign-v1.json").read_bytes())["tables"].items():
        assert rows
        assert [{column: new[column] for column in old} for old, new in zip(rows, now[name], strict=False)] == rows


def assert_playable(site):
    with Server(**site) as server:
        gm = Visitor(server.port, server.gm_path)
        for link in set(Page(gm.home, gm.read(gm.home)).links):
            if link.startswith(gm.home):
                gm.read(link)
        assert "Undo" in gm.act("npcs/invent/", name="Guard", rank="Novice", count=1)[1]


def test_a_version_1_database(own_site):
    folder = Path(own_site["PRODIGY_DATA_DIR"])
    folder.mkdir()
    (folder / "prodigy.sqlite3").write_bytes(gzip.decompress((FIXTURES / "database-v1.db.gz").read_bytes()))
    run("migrate", "--skip-checks", **own_site)
    assert_whole(run("export_campaign", **own_site))
    assert_playable(own_site)


def test_a_version_1_database_on_postgresql(own_site, postgres):
    site = own_site | {"DATABASE_URL": postgres.new_database(FIXTURES / "postgresql-v1.sql.gz")}
    run("migrate", "--skip-checks", **site)
    assert_whole(run("export_campaign", **site))
    assert_playable(site)


@pytest.mark.parametrize("databases", ["SQLite, PostgreSQL", "PostgreSQL, SQLite"])
def test_a_version_1_export_moves_from_one_database_to_the_other(migrated_site, postgres, tmp_path, databases):
    file = FIXTURES / "campaign-v1.json"
    for database in databases.split(", "):
        site = migrated_site | {"DATABASE_URL": migrated_database(postgres) if database == "PostgreSQL" else None}
        run("import_campaign", file, **site, PYTHONIOENCODING="ascii")
        (file := tmp_path / "moved.json").write_bytes(run("export_campaign", **site, PYTHONIOENCODING="ascii"))
        assert_whole(file.read_bytes())
    assert_playable(site)
