"""Makes or reuses `.venv` for manage.py. Nothing is installed yet, so it uses only the standard library."""

import hashlib
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def ensure_dependencies(for_tests: bool) -> None:
    """Return if this Python has what the command needs. Otherwise start the command again in `.venv`."""
    requirements = ROOT / ("requirements-dev.txt" if for_tests else "requirements.txt")
    if _is_running_in_venv():
        _install(requirements)
    elif not _satisfied(requirements.read_text(encoding="utf-8")):
        _install(requirements)
        command = [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]]
        if os.name == "nt":  # Windows has no exec that keeps the console.
            try:
                sys.exit(subprocess.call(command))
            except KeyboardInterrupt:
                sys.exit(0)
        os.execv(PYTHON, command)


def _is_running_in_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def _stamp(requirements: Path) -> tuple[Path, str]:
    """Where it is noted that these pins are installed, and what the note says."""
    return VENV / f"{requirements.stem}.sha256", hashlib.sha256(requirements.read_bytes()).hexdigest()


def _satisfied(pins: str) -> bool:
    """Whether each pin that applies everywhere is installed in its major version, and Django in its release."""
    for name, version in re.findall(r"^([\w.-]+)==(\S+)$", pins, re.MULTILINE):
        places = 2 if name == "django" else 1
        try:
            if metadata.version(name).split(".")[:places] != version.split(".")[:places]:
                return False
        except metadata.PackageNotFoundError:
            return False
    return True


def _install(requirements: Path) -> None:
    # The stamp is written last, so an install that was cut short is taken up again.
    stamp, digest = _stamp(requirements)
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {requirements.name} into .venv (once; this needs the internet)...", file=sys.stderr)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode:
        # A broken .venv is made anew, unless it is the very one that is running.
        repair = ["ensurepip"] if _is_running_in_venv() else ["venv", "--clear", str(VENV)]
        failure = "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again."
        _run([sys.executable, "-m", *repair], failure)
    _run(
        [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)],
        f"Could not install {requirements.name}. Check the internet connection and try again.",
    )
    for installed in {requirements, ROOT / "requirements.txt"}:  # The development pins include the site's.
        stamp, digest = _stamp(installed)
        stamp.write_text(digest)


def _run(command: list[str], failure: str) -> None:
    # Standard output belongs to the command that the user asked for.
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(failure)
