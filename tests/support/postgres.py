"""A PostgreSQL server of one's own, in a temporary folder, which may be stopped and started."""

import gzip
import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path
from typing import Self


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def programs() -> Path | None:
    """The folder of PostgreSQL's server programs, if they are installed. Debian keeps them off the PATH."""
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb:
        return None
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self, fsync: bool = True) -> None:
        """Without fsync it is much quicker, and still outlives its own crash, though not the machine's."""
        self.fsync = fsync

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="prodigy-pg-"))
        self.numbers = count()
        self.user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        if self.user:
            shutil.chown(self.folder, self.user)
        self.port = free_port()
        self._run("initdb", "-D", "data", "-U", "prodigy", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def _run(self, program: str, *arguments: str) -> None:
        subprocess.run(
            [Path(programs() or "", program), *arguments],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync={self.fsync}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", options, "start")

    def crash(self) -> None:
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "stop")

    def new_database(self, dump: Path | None = None, template: str = "template1") -> str:
        name = f"game{next(self.numbers)}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "prodigy", "-T", template, name)
        url = f"postgres://prodigy@127.0.0.1:{self.port}/{name}"
        if dump:
            subprocess.run(
                [Path(programs() or "", "psql"), "--no-psqlrc", "--single-transaction", "-v", "ON_ERROR_STOP=1", url],
                input=gzip.decompress(dump.read_bytes()),
                check=True,
                stdout=subprocess.DEVNULL,
            )
        return url
