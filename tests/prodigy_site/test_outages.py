"""A database that goes away, a disk that fills, and requests that are too large."""

import resource
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from prodigy_site.serving.application import THREADS
from tests.support.servers import Server, Visitor, migrated_database, run, until

GUARDS = {"name": "Guard", "rank": "Novice", "count": 5, "key": "k"}


def guards(site):
    return run("export_campaign", **site).count(b'"name": "Guard')


def test_postgresql_crashing_in_mid_action(postgres, own_site):
    site = own_site | {"DATABASE_URL": migrated_database(postgres)}
    with Server("--demo", **site) as server, ThreadPoolExecutor(THREADS) as pool:
        gm, before = Visitor(server.port, server.gm_path), run("export_campaign", **site)
        list(pool.map(gm.read, [gm.home] * THREADS))  # So that several threads hold connections.
        stream = gm.open(f"{gm.home}live/")
        assert stream.readline() + stream.readline() == b"data: changed\n\n"
        # The action writes its characters, and then waits here to write the log.
        holder = psycopg.connect(site["DATABASE_URL"])
        holder.execute("LOCK TABLE campaigns_line")
        reply = pool.submit(gm.act, "npcs/invent/", **GUARDS)
        until(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        postgres.crash()
        try:
            holder.close()
            assert reply.result()[0] == 503
            assert "The database is not answering" in reply.result()[1]
            page = gm.open(gm.home)
            assert (page.status, b"<h1>The database is not answering" in page.read()) == (503, True)
            assert gm.open("/health/").status == 503
        finally:
            postgres.start()
        assert run("export_campaign", **site) == before
        assert set(pool.map(lambda _: gm.act("npcs/invent/", **GUARDS)[0], range(THREADS * 2))) == {200}
        assert guards(site) == 5
        assert b"data: changed\n" in (stream.readline() for _ in range(12))
        assert "Traceback" not in server.logged()


def test_after_postgresql_restarts_unnoticed_no_request_fails(postgres, own_site):
    site = own_site | {"DATABASE_URL": migrated_database(postgres)}
    with Server("--demo", **site) as server, ThreadPoolExecutor(THREADS) as pool:
        gm = Visitor(server.port, server.gm_path)
        for visitor, path in [(gm, gm.home), (Visitor(server.port), "/health/")]:
            list(pool.map(gm.read, [gm.home] * THREADS))  # So that several threads hold connections.
            postgres.crash()
            postgres.start()
            assert {response.status for response in pool.map(visitor.open, [path] * THREADS)} == {200}
        assert server.logged() == ""


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a running process's files.")
def test_sqlites_disk_refusing_to_grow_in_mid_action(migrated_site):
    with Server("--demo", **migrated_site) as server:
        gm, before = Visitor(server.port, server.gm_path), run("export_campaign", **migrated_site)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        status, text = gm.act("npcs/invent/", **GUARDS)
        assert (status, "The disk is full" in text) == (503, True)
        assert b"<h1>The disk is full" in gm.open(f"{gm.home}npcs/invent/", GUARDS).read()
        assert "Needs you" in gm.read(gm.home)
        assert run("export_campaign", **migrated_site) == before
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert [gm.act("npcs/invent/", **GUARDS)[0] for _ in range(2)] == [200, 200]
        assert guards(migrated_site) == 5


def test_postgresql_reporting_a_full_disk_in_mid_action(postgres, own_site):
    site = own_site | {"DATABASE_URL": migrated_database(postgres)}
    with Server("--demo", **site) as server, psycopg.connect(site["DATABASE_URL"], autocommit=True) as database:
        gm = Visitor(server.port, server.gm_path)
        database.execute(
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;"
            "CREATE TRIGGER no_room BEFORE INSERT ON campaigns_line EXECUTE FUNCTION no_room()"
        )
        status, text = gm.act("npcs/invent/", **GUARDS)
        assert (status, "The disk is full" in text, guards(site)) == (503, True, 0)
        database.execute("DROP FUNCTION no_room CASCADE")
        assert (gm.act("npcs/invent/", **GUARDS)[0], guards(site)) == (200, 5)


def test_a_form_past_the_limit_gets_a_clear_answer(cast):
    response = cast.gm.post("notes", cast.mercedes, text="x" * 10_000_001)
    assert (response.status_code, "too large" in response.json()["errors"][""][0]) == (413, True)
