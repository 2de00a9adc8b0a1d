"""This source tree, or another commit's, and the campaigns that it builds for itself."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
COMMAND = "from prodigy_site.cli import main; main()"
"""What manage.py runs. Through manage.py itself, another commit would make itself a whole new `.venv`."""

# These run inside a tree, so they may use only what every commit since the first release has.
UPGRADE = """
from django.conf import settings
from prodigy_site import database
with database.upgraded():
    print(settings.SESSION_COOKIE_NAME)
"""
BUILD = """
from benchmarks import building
if {small}:
    building.NPCS, building.CITIES, building.EVENTS, building.UNDO_DEPTH = 12, 1, 60, 10
building.main({tables})
"""


@dataclass(frozen=True)
class Tree:
    name: str
    root: Path
    packages: Path | None = None
    """Holds what it pins and this Python lacks."""

    def environment(self, data_folder: Path, database_url: str = "") -> dict[str, str]:
        variables = {
            name: value for name, value in os.environ.items() if not name.startswith(("PRODIGY_", "DATABASE_"))
        }
        variables |= {"PRODIGY_DATA_DIR": str(data_folder), "DATABASE_URL": database_url}
        if self.packages:
            variables["PYTHONPATH"] = str(self.packages)
        return variables

    def run(self, code: str, environment: dict[str, str]) -> str:
        """Run Python in its Django shell, and return what that prints."""
        command = [sys.executable, "-c", COMMAND, "shell", "-v0", "-c", code]
        return subprocess.check_output(command, cwd=self.root, env=environment, text=True).strip()


THIS_TREE = Tree("this-tree", ROOT)


@dataclass(frozen=True)
class Seats:
    """A campaign's addresses, and the session keys of its GM and players."""

    home: str
    gm: str
    players: list[str]
    fight: str = ""
    clashes: tuple[str, ...] = ()
    end_fight: str = ""


@dataclass(frozen=True)
class Built:
    tree: Tree
    data_folder: Path
    """Its database is SQLite. Each site gets a copy, so that it can be used again."""
    usual: Seats
    large: Seats
    tables: list[Seats]


def unpack(commit: str, folder: Path) -> Tree:
    found = subprocess.run(
        ["git", "rev-parse", "--verify", "--short=12", "--end-of-options", f"{commit}^{{commit}}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if found.returncode:
        sys.exit(f"This repository has no commit {commit}.")
    name = found.stdout.strip()
    root, packages = folder / f"source-{name}", folder / f"packages-{name}"
    root.mkdir()
    archive = subprocess.check_output(["git", "archive", name], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", root], input=archive, check=True)

    if missing := missing_pins((root / "requirements.txt").read_text(encoding="utf-8")):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*pip, "--target", packages, *missing], stdout=sys.stderr, check=True)
    return Tree(name, root, packages)


def missing_pins(requirements: str) -> list[str]:
    """The pins that apply to this computer, and are not installed in that very version."""
    missing = []
    for line in requirements.splitlines():
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        pin = Requirement(line)
        applies = pin.marker is None or pin.marker.evaluate()
        if applies and not _is_installed(pin):
            missing.append(f"{pin.name}{pin.specifier}")
    return missing


def _is_installed(pin: Requirement) -> bool:
    try:
        return metadata.version(pin.name) in pin.specifier
    except metadata.PackageNotFoundError:
        return False


def build(tree: Tree, folder: Path, tables: int, small: bool) -> Built:
    """Have the tree build its campaigns in a subfolder, unless an earlier run left them there with enough tables."""
    data_folder = folder / f"campaigns-{tree.name}"
    if small:
        data_folder = folder / f"small-campaigns-{tree.name}"
    listing = data_folder / "campaigns.json"
    environment = tree.environment(data_folder)

    if listing.exists() and len(json.loads(listing.read_text())["tables"]) >= tables:
        tree.run(UPGRADE, environment)  # This tree may have gained a migration since.
    else:
        shutil.rmtree(data_folder, ignore_errors=True)
        data_folder.mkdir(parents=True)
        listing.write_text(tree.run(BUILD.format(small=small, tables=tables), environment))

    # Some commits print each session key with its cookie's name, which differs in a copy of the folder.
    campaigns = json.loads(re.sub(r"prodigy_session\w*=", "", listing.read_text()))
    return Built(
        tree=tree,
        data_folder=data_folder,
        usual=Seats(**campaigns["usual"]),
        large=Seats(**campaigns["large"]),
        tables=[Seats(**seats) for seats in campaigns["tables"]],
    )
