"""A hosted site: PostgreSQL, several processes and a proxy that ends HTTPS."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import yaml
from django.conf import settings

from prodigy_site.server import Server as SiteServer
from tests.support.postgres import programs
from tests.support.servers import Server, Visitor, fails, migrated_database, run
from tests.support.zips import unzipped

HTTPS = {"PRODIGY_HTTPS": "1", "PRODIGY_HOSTS": "table.test"}


def rolls(site):
    with psycopg.connect(site["DATABASE_URL"]) as database:
        return database.execute("SELECT count(*) FROM campaigns_line WHERE text LIKE '%rolls 1d6%'").fetchone()[0]


def test_two_processes_start_together_share_updates_and_never_double_an_action(postgres, own_site):
    site = own_site | {"DATABASE_URL": postgres.new_database()}
    with ExitStack() as stack, ThreadPoolExecutor(12) as pool:
        servers = list(pool.map(lambda _: stack.enter_context(Server("--demo", **site)), range(2)))
        ports = [server.port for server in servers]
        link = next(server.gm_path for server in servers if server.request(server.gm_path).getheader("Location") == "/")
        gm = Visitor(ports[0], link)
        for acting, watching in (ports, ports[::-1]):
            with gm.open(f"{gm.home}live/", port=watching) as stream:
                assert stream.readline() + stream.readline() == b"data: changed\n\n"
                assert gm.act("rename/", acting, name=f"Port {acting}")[0] == 200
                assert re.fullmatch(rb"id: \d+\ndata: changed\n", stream.readline() + stream.readline())
                assert f"Port {acting}" in gm.open(gm.home, port=watching).read().decode()
        before = rolls(site)
        sends = [(port, key) for key in range(10) for port in ports * 3]
        replies = list(pool.map(lambda send: gm.act("dice/roll/", send[0], dice="1d6", key=send[1]), sends))
        assert {status for status, _ in replies} == {200}
        assert rolls(site) == before + 10
        assert [server.logged() for server in servers] == ["", ""]


def as_documented(program, postgres, name, folder):
    """Run a line of the manual, on this server and database."""
    manual = (settings.BASE_DIR / "docs/backups.md").read_text(encoding="utf-8")
    line = re.sub("(?<!-U )prodigy", name, re.search(f"^{program} .*", manual, re.MULTILINE)[0])
    env = {"PATH": str(programs()), "PGHOST": "127.0.0.1", "PGPORT": str(postgres.port)}
    subprocess.run(line, shell=True, env=env, cwd=folder, check=True, capture_output=True)


def test_a_dump_restores_after_later_play_and_an_upgrade_with_undo_working(postgres, own_site, tmp_path):
    site = own_site | {"DATABASE_URL": migrated_database(postgres)}
    name = site["DATABASE_URL"].rpartition("/")[2]
    with Server("--demo", **site) as server:
        gm = Visitor(server.port, server.gm_path)
        undo = re.search(r"log/\d+/undo/", gm.act("npcs/invent/", name="Guard", rank="Novice", count=1)[1])[0]
        before = run("export_campaign", **site)
        as_documented("pg_dump", postgres, name, tmp_path)
        gm.act("rename/", name="Later")
    with psycopg.connect(site["DATABASE_URL"]) as database:
        database.execute("CREATE TABLE of_a_later_release (campaign_id bigint REFERENCES campaigns_campaign)")
    for program in ("psql", "pg_restore"):
        as_documented(program, postgres, name, tmp_path)
    assert run("export_campaign", **site) == before
    assert b'"Later"' in run("export_campaign", **site | {"DATABASE_URL": f"{site['DATABASE_URL']}_set_aside"})
    with Server(**site) as server:
        assert "Undone" in gm.act(undo, server.port, key=1)[1]
    assert "use pg_dump" in fails("backup", **site)
    shutil.copytree(Path(site["PRODIGY_DATA_DIR"], "pictures"), tmp_path / "another machine" / "pictures")
    run(
        "export_campaign",
        "--output",
        tmp_path / "a.zip",
        **site | {"PRODIGY_DATA_DIR": str(tmp_path / "another machine")},
    )
    assert len(unzipped((tmp_path / "a.zip").read_bytes())) > 1


def test_compose_keeps_the_pictures_in_a_volume():
    compose = yaml.safe_load((settings.BASE_DIR / "docker-compose.yml").read_text())
    data_folder = re.search(r"PRODIGY_DATA_DIR=(\S+)", (settings.BASE_DIR / "Dockerfile").read_text())[1]
    assert f"data:{data_folder}" in compose["services"]["web"]["volumes"]
    assert "data" in compose["volumes"]
    assert settings.STORAGES["pictures"]["OPTIONS"]["location"] == settings.DATA_DIR / "pictures"


def test_the_deployment_check_is_clean_behind_a_proxy():
    assert b"no issues (0 silenced)" in run("check", "--deploy", "--fail-level", "WARNING", **HTTPS)
    assert "needs the site's name" in fails("check", PRODIGY_HTTPS="1", PRODIGY_HOSTS=None)


def test_behind_a_proxy_links_and_cookies_are_https_and_forms_work(migrated_site):
    with Server("--demo", **migrated_site, **HTTPS) as server:
        assert "GM: https://table.test/gm/" in server.output
        assert server.request("/", Host="table.test").getheader("Location") == "https://table.test/"
        assert server.request("/health/").status == 200
        proxied = {"Host": "table.test", "X-Forwarded-Proto": "https", "Origin": "https://table.test"}
        gm = Visitor(server.port, server.gm_path, **proxied)
        assert [cookie["secure"] for cookie in gm.cookies.values()] == [True, True]
        assert gm.act("dice/roll/", dice="1d6")[0] == 200
        assert 'value="https://table.test/join/' in gm.read(
            re.search(r"/c/1/players/\d+/link/", gm.read("/c/1/players/"))[0]
        )


def test_without_a_proxy_its_headers_are_not_believed(live, server):
    response = server.request(live.url("player_link", live.player.member), live.gm, **{"X-Forwarded-Proto": "https"})
    assert b'value="http://' in response.read()
    assert not response.getheader("Strict-Transport-Security")


def test_the_site_keeps_an_idle_connection_longer_than_caddy_does():
    caddy = int(re.search(r"keepalive (\d+)s", (settings.BASE_DIR / "Caddyfile").read_text())[1])
    caddys_default = 120
    assert SiteServer(print, print).config.timeout_keep_alive > max(caddy, caddys_default)
