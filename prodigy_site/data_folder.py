"""Finds the folder in which a site keeps its things."""

import os
import sys
from pathlib import Path

import platformdirs

# The Microsoft Store's Python diverts what it writes under AppData to here, and uninstalling it removes that.
STORE_PACKAGES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local"


def find() -> Path:
    return Path(os.environ.get("PRODIGY_DATA_DIR") or _default()).expanduser().resolve()


def warning(folder: Path) -> str:
    """What to tell a GM whose campaigns would go with their Python, or nothing."""
    if not folder.parent.match(STORE_PACKAGES):
        return ""
    return (
        f"Uninstalling the Microsoft Store's Python would delete your campaigns and their backups. "
        f"Stop Prodigy, then move the folder {folder} and rename it, so that it is {_windows_default()}."
    )


def _default() -> Path:
    usual = Path(platformdirs.user_data_dir("prodigy", appauthor=False))
    if sys.platform != "win32":
        return usual
    diverted = sorted(usual.parent.glob(f"{STORE_PACKAGES}/prodigy"), key=os.path.getmtime, reverse=True)
    for folder in [_windows_default(), usual, *diverted]:
        if _holds_a_site(folder):
            return folder
    return _windows_default()


def _windows_default() -> Path:
    """Not in Documents, which OneDrive may copy in mid-write, and not `prodigy`, which may be the clone."""
    return Path.home() / "prodigy-data"


def _holds_a_site(folder: Path) -> bool:
    return (folder / "secret_key").exists() or (folder / "prodigy.sqlite3").exists()
