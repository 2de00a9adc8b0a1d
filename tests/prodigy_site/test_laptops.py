"""Windows and macOS, with stand-ins for what they do differently. No socket here is bound beyond the loopback."""

import asyncio
import ctypes
import errno
import fcntl
import signal
import socket
import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace
from unittest import mock

import ifaddr
import pytest
from django.core.management import CommandError

from campaigns import atomic_write
from campaigns.web import hosts
from prodigy_site import data_folder, server, stopping, storage

STORE = "AppData/Local/Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/prodigy"


def pretend(monkeypatch, module, platform):
    monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform))


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A user's folder on Windows."""
    pretend(monkeypatch, data_folder, "win32")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PRODIGY_DATA_DIR", raising=False)
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "AppData/Local/prodigy"))
    return tmp_path.resolve()


def test_a_new_site_on_windows_is_outside_app_data(home):
    (home / "AppData/Local/prodigy").mkdir(parents=True)
    assert data_folder.find() == home / "prodigy-data"
    assert data_folder.warning(data_folder.find()) == ""


@pytest.mark.parametrize(("place", "is_at_risk"), [("AppData/Local/prodigy", False), (STORE, True)])
def test_a_site_in_an_earlier_place_is_found_until_it_is_moved(home, place, is_at_risk):
    (home / place).mkdir(parents=True)
    (home / place / "prodigy.sqlite3").touch()
    assert data_folder.find() == home / place
    assert (str(home / "prodigy-data") in data_folder.warning(home / place)) == is_at_risk
    (home / place).rename(home / "prodigy-data")
    assert data_folder.find() == home / "prodigy-data"


def test_other_systems_keep_their_usual_folder(home, monkeypatch):
    pretend(monkeypatch, data_folder, "darwin")
    assert data_folder.find() == home / "AppData/Local/prodigy"


@pytest.mark.parametrize("real", ["192.168.178.23", "10.0.0.23", "172.20.10.2"])
@pytest.mark.parametrize(
    ("wifi", "others"),
    [
        (
            "Intel(R) Wi-Fi 6 AX201 160MHz",
            {
                "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                "VMware Virtual Ethernet Adapter for VMnet8": "192.168.10.1",
                "Hyper-V Virtual Ethernet Adapter": "192.168.112.5",
                "TAP-Windows Adapter V9": "192.168.0.6",
                "Software Loopback Interface 1": "127.0.0.1",
            },
        ),
        ("en0", {"bridge100": "192.168.64.1", "vnic0": "10.211.55.2", "utun4": "192.168.0.6"}),
        ("wlp3s0", {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "something-new": "192.168.9.1"}),
    ],
    ids=["Windows", "macOS", "Linux"],
)
def test_the_real_network_comes_first_for_phones(monkeypatch, wifi, others, real):
    addresses = others | {wifi: real}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert hosts.lan_addresses()[0] == real
    assert set(hosts.lan_addresses()) == set(addresses.values()) - {"127.0.0.1"}


@pytest.fixture
def asked_to_listen(monkeypatch):
    """Like macOS, it lets anyone listen on every address. It only notes that, and binds nothing."""
    asked, create_server = [], socket.create_server

    def stand_in(address, **options):
        if address[0] in server.LOOPBACK:
            return create_server(address, **options)
        asked.append((address[0], options))
        return mock.Mock()

    monkeypatch.setattr(socket, "create_server", stand_in)
    return asked


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_a_port_that_is_busy_only_on_localhost_is_noticed(asked_to_listen, host):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="is in use"):
        server.listen(host, taken.getsockname()[1])
    assert asked_to_listen == []


def test_every_ipv6_address_includes_the_ipv4_ones_that_links_hold(asked_to_listen):
    server.listen("::", 0)
    assert asked_to_listen == [("::", {"family": socket.AF_INET6, "dualstack_ipv6": True})]


@pytest.mark.parametrize("error", [ValueError("dualstack_ipv6 not supported"), OSError(errno.EAFNOSUPPORT, "No IPv6")])
def test_a_system_without_ipv6_gets_one_line(monkeypatch, error):
    monkeypatch.setattr(socket, "create_server", mock.Mock(side_effect=error))
    with pytest.raises(CommandError, match="Cannot listen on ::"):
        server.listen("::", 0)


def test_a_reserved_port_gets_a_way_out(monkeypatch):
    monkeypatch.setattr(socket, "create_server", mock.Mock(side_effect=OSError(errno.EACCES, "Forbidden")))
    with pytest.raises(CommandError, match="Pick another with --port"):
        server.listen("127.0.0.1", 8000)


def test_the_selector_loop_is_used_on_every_system():
    assert server.Server(print, print).config.get_loop_factory() is asyncio.SelectorEventLoop


def test_sqlite_asks_macos_to_empty_the_drives_cache(tmp_path, monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    config = storage.database(tmp_path)
    with closing(sqlite3.connect(config["NAME"])) as database:
        database.executescript(config["OPTIONS"]["init_command"])
        assert database.execute("PRAGMA fullfsync").fetchall() == [(1,)]


def test_so_does_a_backup_or_an_export(tmp_path, monkeypatch):
    pretend(monkeypatch, atomic_write, "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", mock.Mock())
    with atomic_write.replacing(tmp_path / "file") as draft:
        draft.write_text("whole")
    fcntl.fcntl.assert_called_once_with(mock.ANY, 51)


@pytest.fixture
def handlers(monkeypatch):
    """The signal handlers that are set, without setting any."""
    handlers = {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    return handlers


def test_closing_the_console_on_windows_waits_for_the_site_to_tidy_up(monkeypatch, handlers):
    pretend(monkeypatch, stopping, "win32")
    monkeypatch.setattr(signal, "SIGBREAK", 21, raising=False)
    monkeypatch.setattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE, raising=False)
    monkeypatch.setattr(ctypes, "windll", mock.Mock(), raising=False)
    stopped, steps = threading.Event(), []

    def close_console():
        handler, _ = ctypes.windll.kernel32.SetConsoleCtrlHandler.call_args.args
        handler(stopping.CTRL_CLOSE_EVENT)
        steps.append("ended by Windows")

    windows = threading.Thread(target=close_console, daemon=True)
    with stopping.calling(stopped.set):
        windows.start()
        assert stopped.wait(60)
        windows.join(0.1)  # Its chance to end too soon.
        steps.append("backed up")
    windows.join(60)
    assert steps == ["backed up", "ended by Windows"]
    assert set(handlers) == {signal.SIGINT, signal.SIGTERM, 21}


def test_under_nohup_a_closed_terminal_is_still_ignored(monkeypatch, handlers):
    monkeypatch.setattr(signal, "getsignal", lambda number: signal.SIG_IGN)
    with stopping.calling(print):
        assert set(handlers) == {signal.SIGINT, signal.SIGTERM}
