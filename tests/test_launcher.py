import os
import re
import shutil
import signal
import socket
import subprocess
import sys

import pytest
from django.conf import settings

from prodigy_site import bootstrap
from tests import servers
from tests.servers import PLAY, Server


def fails(*arguments, **env):
    return servers.fails(*PLAY[2:], *arguments, **env)


def test_play_prints_links_adds_the_demo_once_and_changes_the_gms_link(tmp_path):
    folder, runs = tmp_path / "a földer", []
    for _ in range(2):
        with Server("--demo", "--data-dir", str(folder), DATABASE_URL=None) as server:
            assert server.request(server.gm_path).getheader("Location") == "/"
            for earlier in runs:
                assert server.request(earlier.gm_path).getheader("Location") == "/old-link/"
            assert b"DEBUG" not in server.request("/nowhere/").read()
            assert server.request("/static/css/prodigy.css").status == 200
            assert server.request("/", Host="elsewhere.example").status == 400
            assert server.logged() == ""
        runs.append(server)
    first, second = (
        re.findall(r"^Player (\w+): http://127\.0\.0\.1:\d+(/join/\S+)$", run.output, re.M) for run in runs
    )
    assert [name for name, _ in first] == ["Ansel", "Jane", "Mercedes"]
    assert first == second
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


@pytest.mark.parametrize("url", ["nonsense", "mysql://gm@127.0.0.1/game", "postgres://"])
def test_a_wrong_database_url_gets_one_line(url):
    assert "DATABASE_URL must look like" in fails("--port", "0", DATABASE_URL=url)


def test_a_data_folder_that_cannot_be_used_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in fails("--port", "0", f"--data-dir={tmp_path / 'file'}")


def test_installed_dependencies_are_recognised_by_their_pins():
    assert bootstrap._satisfied((settings.BASE_DIR / "requirements.txt").read_text())
    assert not bootstrap._satisfied("django==4.2.1\n")
    assert not bootstrap._satisfied("not-installed==1.0\n")


def test_a_bare_python_makes_a_venv_once_and_keeps_standard_output_clean(tmp_path):
    """A stand-in project whose one dependency is a wheel made here, so that no index is asked."""
    (tmp_path / "prodigy_site").mkdir()
    for name in ("manage.py", "prodigy_site/bootstrap.py", "prodigy_site/__init__.py"):
        shutil.copy(settings.BASE_DIR / name, tmp_path / name)
    (tmp_path / "prodigy_site/cli.py").write_text("import sys, tiny\ndef main(): print(sys.prefix, sys.argv[1:])")
    (tmp_path / "requirements.txt").write_text("tiny==1.0\n")
    info = tmp_path / "wheel/tiny-1.0.dist-info"
    info.mkdir(parents=True)
    (info.parent / "tiny.py").touch()
    (info / "RECORD").touch()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
    (info / "WHEEL").write_text("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    shutil.move(shutil.make_archive(tmp_path / "tiny", "zip", info.parent), tmp_path / "tiny-1.0-py3-none-any.whl")
    env = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path)}
    command = [sys.executable, str(tmp_path / "manage.py"), "a b"]
    first, second = (subprocess.run(command, env=env, capture_output=True, text=True, check=True) for _ in range(2))
    assert first.stdout == second.stdout == f"{tmp_path / '.venv'} ['a b']\n"
    assert "Installing" in first.stderr
    assert second.stderr == ""
