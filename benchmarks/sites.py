"""Serves a tree's campaigns from a process of its own, and reads that process's CPU time and memory."""

import ctypes
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg

from benchmarks import trees
from benchmarks.browser import Browser
from benchmarks.copying import copy_rows
from benchmarks.trees import Built, Tree
from tests.support.postgres import Postgres

PLAY = ["play", "--no-browser", "--host", "127.0.0.1", "--port", "0"]
C_LIBRARY = ctypes.CDLL(None)


@dataclass(eq=False)
class Site:
    built: Built
    environment: dict[str, str]
    session_cookie: str
    port: int
    pid: int

    def browser(self, session_key: str) -> Browser:
        return Browser(self.port, {self.session_cookie: session_key})

    def process_ids(self) -> list[int]:
        """The server's, and those of the PostgreSQL processes that serve its connections."""
        if not self.environment["DATABASE_URL"]:
            return [self.pid]
        address, _, name = self.environment["DATABASE_URL"].rpartition("/")
        with psycopg.connect(f"{address}/postgres") as database:
            query = "SELECT pid FROM pg_stat_activity WHERE datname = %s AND backend_type = 'client backend'"
            return [self.pid, *(pid for (pid,) in database.execute(query, [name]))]

    def peak_megabytes(self) -> float:
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{self.pid}/status").read_text())
        assert peak
        return int(peak[1]) * 1024 / 10**6


def cpu_times(process_ids: list[int]) -> dict[int, float]:
    """The milliseconds that each has used so far, in all of its threads. /proc counts only in steps of 10."""
    times = {}
    for pid in process_ids:
        clock = ctypes.c_int()
        if C_LIBRARY.clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
            with suppress(OSError):  # It has just ended.
                times[pid] = time.clock_gettime(clock.value) * 1000
    return times


@contextmanager
def serve(built: Built, postgres: Postgres | None, profiled: bool) -> Iterator[Site]:
    with tempfile.TemporaryDirectory(prefix="prodigy-benchmark-") as folder:
        shutil.copytree(built.data_folder, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("backups"))
        database_url = postgres.new_database() if postgres else ""
        environment = built.tree.environment(Path(folder), database_url)
        session_cookie = built.tree.run(trees.UPGRADE, environment)
        if postgres:
            copy_rows(Path(folder, "prodigy.sqlite3"), database_url)

        program = ["-c", trees.COMMAND]
        if profiled:
            program = ["-m", "benchmarks.profiling"]
        with _server(built.tree, [*program, *PLAY], environment) as (port, pid):
            yield Site(built=built, environment=environment, session_cookie=session_cookie, port=port, pid=pid)


@contextmanager
def serve_floor(site: Site) -> Iterator[Browser]:
    """The floor shares the site's database, and so its GM's session."""
    with _server(site.built.tree, ["-m", "benchmarks.floor"], site.environment) as (port, _):
        yield Browser(port, {site.session_cookie: site.built.usual.gm})


@contextmanager
def _server(tree: Tree, arguments: list[str], environment: dict[str, str]) -> Iterator[tuple[int, int]]:
    """Yields its port and its process id, once it has printed its address."""
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, cwd=tree.root, env=environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield _printed_port(process), process.pid
        finally:
            process.terminate()


def _printed_port(process: "subprocess.Popen[str]") -> int:
    assert process.stdout
    for line in process.stdout:
        if address := re.search(r"http://127\.0\.0\.1:(\d+)/", line):
            return int(address[1])
    raise RuntimeError("A server ended before it printed its address.")
