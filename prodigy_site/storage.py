"""What a site keeps: its secret key and its database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from campaigns.atomic_write import flush_to_disk

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
# Without fullfsync, macOS reports a write as done while it is still in the drive's cache.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"


def secret_key(folder: Path) -> str:
    """The site's key, made on first use. Sessions depend on it, so it is kept beside the data."""
    path = folder / "secret_key"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        return path.read_text(encoding="ascii").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the data folder {folder}: {error.strerror}.") from None


def _write_once(path: Path, text: str) -> None:
    # A crash never leaves half a key, and of two processes that start together, the first one's key stands.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
    flush_to_disk(Path(draft.name))
    try:
        with suppress(FileExistsError):
            os.link(draft.name, path)
        Path(draft.name).unlink()
    except OSError:  # A file system without hard links, such as a USB stick's.
        Path(draft.name).replace(path)


def database(folder: Path) -> dict[str, Any]:
    """PostgreSQL if `DATABASE_URL` names one, else a SQLite file in the data folder."""
    config: dict[str, Any] = {"ENGINE": SQLITE, "NAME": str(folder / "prodigy.sqlite3")}
    if url := os.environ.get("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {}
    if config.get("ENGINE") == SQLITE:
        _configure_sqlite(config, folder)
    elif config.get("ENGINE") == POSTGRESQL and config.get("NAME"):
        _configure_postgresql(config)
    else:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    config["CONN_MAX_AGE"] = None  # Each of the server's threads keeps its own. `reconnecting` replaces a lost one.
    return config


def _configure_sqlite(config: dict[str, Any], folder: Path) -> None:
    config["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": f"PRAGMA journal_mode=WAL; {DURABLE}",
    }
    config["TEST"] = {"NAME": str(folder / "test.sqlite3")}  # A file, so that a real server can share it.


def _configure_postgresql(config: dict[str, Any]) -> None:
    _require_driver()
    if password_file := os.environ.get("DATABASE_PASSWORD_FILE"):
        try:
            config["PASSWORD"] = Path(password_file).read_text(encoding="utf-8").strip()
        except OSError as error:
            raise ImproperlyConfigured(f"Cannot read DATABASE_PASSWORD_FILE: {error.strerror}.") from None
    # With prepared statements, since planning a page's queries takes longer than running them.
    defaults = {"connect_timeout": 5, "server_side_binding": True, "prepare_threshold": 2}
    config["OPTIONS"] = defaults | config.get("OPTIONS", {})


def _require_driver() -> None:
    try:
        import psycopg  # noqa: F401 - it looks for PostgreSQL's client library as it loads
    except ImportError:
        raise ImproperlyConfigured(
            "PostgreSQL needs its client library. Install libpq, or psycopg-binary if pip has one for this computer. "
            "Without DATABASE_URL, Prodigy uses SQLite and needs neither."
        ) from None
