"""What a release stored opens whole in every later one. Never change these fixtures; add those of a new version."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.crawling import Page
from tests.support.servers import Server, Visitor, migrated_database, run

FIXTURES = Path(__file__).parents[1] / "fixtures"


def assert_whole(export):
    """A later release may have more tables and columns, and more of the log, but must lack nothing."""
    now = json.loads(export)["tables"]
    for block in now["cities.block"]:
        block["hooks"] = "\n".join(hook["text"] for hook in now["cities.hook"] if hook["block"] == block["id"])
    assert not any(hook["revealed"] for hook in now["cities.hook"])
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


def version_1_database(site):
    folder = Path(site["PRODIGY_DATA_DIR"])
    folder.mkdir()
    (folder / "prodigy.sqlite3").write_bytes(gzip.decompress((FIXTURES / "database-v1.db.gz").read_bytes()))
    return folder / "prodigy.sqlite3"


def test_each_line_of_a_version_1_blocks_hooks_becomes_a_hook(own_site):
    file = version_1_database(own_site)
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        guards = database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'cities_block'")
        for (name,) in guards.fetchall():
            database.execute(f'DROP TRIGGER "{name}"')
        database.execute("UPDATE cities_block SET hooks = ''")
        database.execute("UPDATE cities_block SET hooks = ? WHERE id = 2", [" A bell. \r\n\r\nA key.\n"])
    run("migrate", "--skip-checks", **own_site)
    with closing(sqlite3.connect(file)) as database:
        hooks = database.execute("SELECT block_id, text, revealed FROM cities_hook ORDER BY id").fetchall()
    assert hooks == [(2, "A bell.", False), (2, "A key.", False)]


def test_a_version_1_database(own_site):
    version_1_database(own_site)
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
