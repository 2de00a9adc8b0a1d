"""Makes or reuses `.venv` for manage.py. Nothing is installed yet, so it uses only the standard library."""

import hashlib
import importlib.util
import os
import re
import signal
import site
import sqlite3
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP_INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
# PostgreSQL's client library. It is built for only some computers and Pythons, and SQLite does without it.
OPTIONAL_PIN = re.compile(r"^psycopg-binary==.*$", re.MULTILINE)
LONGEST_WAIT = 3600
IS_A_VENV = "import sys; sys.exit(sys.prefix == sys.base_prefix)"
NO_VENV = "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again."


def ensure_dependencies(for_tests: bool) -> None:
    """Return if this Python has what the command needs. Otherwise start the command again in `.venv`."""
    requirements = ROOT / "requirements.txt"
    if for_tests:
        requirements = ROOT / "requirements-dev.txt"
    if _is_running_in_venv():
        if not _is_installed(requirements):
            with _taking_turns():
                _install(requirements)
    elif not _satisfied(requirements.read_text(encoding="utf-8")):
        if not _venv_works():
            with _taking_turns():
                _make_venv()
        _start_again_in_venv()


def _start_again_in_venv() -> None:
    command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
    if sys.platform == "win32":  # Windows has no exec that keeps the console.
        # Ctrl-C reaches both processes. If it interrupted this one, Python would kill the other in mid-backup.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Of two first starts, one installs and the other waits. SQLite's lock works on every system, and dies with us."""
    try:
        with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=LONGEST_WAIT, isolation_level=None)) as lock:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            _notice_new_packages()  # The other may have installed meanwhile.
            yield
    except sqlite3.Error as error:
        sys.exit(f"Cannot install into {ROOT}: {error}.")


def _notice_new_packages() -> None:
    """After an upgrade of Python, not even their folder was there when this process began."""
    site.addsitedir(sysconfig.get_path("purelib"))
    importlib.invalidate_caches()


def _is_running_in_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def _stamp(requirements: Path) -> tuple[Path, str]:
    """Where it is noted that these pins are installed, and what the note says."""
    return VENV / f"{requirements.stem}.sha256", hashlib.sha256(requirements.read_bytes()).hexdigest()


def _is_installed(requirements: Path) -> bool:
    """The stamp alone will not do: after an upgrade of Python, `.venv` runs one that cannot see its packages."""
    stamp, digest = _stamp(requirements)
    return stamp.exists() and stamp.read_text() == digest and _satisfied(requirements.read_text(encoding="utf-8"))


def _satisfied(pins: str) -> bool:
    """Whether each pin that applies everywhere is met: by its major version, no older, and Django by its release."""
    for name, version in re.findall(r"^([\w.-]+)==(\S+)$", OPTIONAL_PIN.sub("", pins), re.MULTILINE):
        try:
            installed = _release(metadata.version(name))
        except metadata.PackageNotFoundError:
            return False
        pinned = _release(version)
        if installed[:1] != pinned[:1] or installed < pinned:
            return False
        if name == "django" and installed != pinned:
            return False
    return True


def _release(version: str) -> list[int]:
    """The major and minor numbers: [5, 2] for "5.2.20"."""
    return [int(number) for number in re.findall(r"\d+", version)[:2]]


def _venv_works() -> bool:
    """Its Python is a link to the one that made it, which may be gone."""
    try:
        return subprocess.run([PYTHON, "-c", IS_A_VENV], capture_output=True).returncode == 0
    except OSError:
        return False


def _make_venv() -> None:
    if not _venv_works():  # Another start may have made it while this one waited.
        _run([sys.executable, "-m", "venv", "--clear", str(VENV)], NO_VENV)


def _install(requirements: Path) -> None:
    """Into this Python, which is `.venv`'s. The stamp is written last, so an install that was cut short is resumed."""
    if _is_installed(requirements):  # By another start, while this one waited.
        return
    print(f"Installing {requirements.name} into .venv (once; this needs the internet)...", file=sys.stderr)
    if not importlib.util.find_spec("pip"):
        _run([str(PYTHON), "-m", "ensurepip"], NO_VENV)
    pins = requirements.read_text(encoding="utf-8")
    needed = VENV / "needed.txt"
    needed.write_text(OPTIONAL_PIN.sub("", pins), encoding="utf-8")
    _run(
        [str(PYTHON), *PIP_INSTALL, "-r", str(needed)],
        f"Could not install {requirements.name}. pip says why above; if it could not connect, check the internet.",
    )
    for pin in OPTIONAL_PIN.findall(pins):
        if subprocess.run([PYTHON, *PIP_INSTALL, pin], capture_output=True).returncode:
            print("Going on without psycopg-binary, which only PostgreSQL needs.", file=sys.stderr)
    _notice_new_packages()
    for installed in {requirements, ROOT / "requirements.txt"}:  # The development pins include the site's.
        stamp, digest = _stamp(installed)
        stamp.write_text(digest)


def _run(command: list[str], failure: str) -> None:
    # Standard output belongs to the command that the user asked for.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)
