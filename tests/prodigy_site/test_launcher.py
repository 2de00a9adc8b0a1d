import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.core.exceptions import ImproperlyConfigured

from prodigy_site import storage
from tests.support import servers
from tests.support.servers import PLAY, Server


def fails(*arguments, **env):
    return servers.fails(*PLAY[2:], *arguments, **env)


def test_two_first_starts_at_once_print_links_add_one_demo_and_a_later_start_changes_the_gms_link(tmp_path):
    folder = tmp_path / "a földer"

    def start():
        return Server("--demo", "--data-dir", str(folder), DATABASE_URL=None)

    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        together = list(pool.map(lambda _: stack.enter_context(start()), range(2)))
        landings = [server.request(server.gm_path).getheader("Location") for server in together]
        assert sorted(landings) == ["/", "/old-link/"]
        assert [server.logged() for server in together] == ["", ""]
    with start() as later:
        assert later.request(later.gm_path).getheader("Location") == "/"
        for earlier in together:
            assert later.request(earlier.gm_path).getheader("Location") == "/old-link/"
        assert b"DEBUG" not in later.request("/nowhere/").read()
        assert later.request("/static/site.css").status == 200
        assert later.request("/", Host="elsewhere.example").status == 400
        assert later.logged() == ""
    player_line = re.compile(r"^Player (\w+): http://127\.0\.0\.1:\d+(/join/\S+)$", re.MULTILINE)
    first, second, third = (player_line.findall(server.output) for server in [*together, later])
    assert [name for name, _ in first] == ["Ansel", "Jane", "Kenji", "Mercedes", "Tamsin"]
    assert first == second == third
    assert (folder / "prodigy.sqlite3").exists()
    assert (folder / "secret_key").stat().st_mode & 0o077 == 0


def test_ctrl_c_ends_open_streams_and_stops_cleanly(live, database_url):
    with Server(DATABASE_URL=database_url) as server:
        stream = server.request(live.url("stream"), live.player)
        assert stream.readline() == b"data: changed\n"
        server.process.send_signal(signal.SIGINT)
        assert stream.read() == b"\n"
        assert server.process.wait(30) == 0
        assert server.logged() == ""  # uvicorn complains here if it had to give up on a stream.


def test_a_busy_port_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in fails("--port", str(taken.getsockname()[1]))


def test_an_unreachable_database_gets_one_line_without_its_password():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Bound but not listening, so it refuses.
        line = fails("--port", "0", DATABASE_URL=f"postgres://gm:hunter2@127.0.0.1:{ours.getsockname()[1]}/game")
    assert "Cannot reach the database game" in line
    assert "hunter2" not in line


def test_a_wrong_database_url_gets_one_line(monkeypatch, tmp_path):
    line = fails("--port", "0", DATABASE_URL="nonsense")
    assert "DATABASE_URL must look like" in line
    for url in ("mysql://gm@127.0.0.1/game", "postgres://"):
        monkeypatch.setenv("DATABASE_URL", url)
        with pytest.raises(ImproperlyConfigured) as refusal:
            storage.database(tmp_path)
        assert f"{refusal.value}\n" == line


def test_a_data_folder_that_cannot_be_used_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in fails("--port", "0", f"--data-dir={tmp_path / 'file'}")
