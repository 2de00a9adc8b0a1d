"""What `manage.py` installs, and what the project asks for."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement
from packaging.version import Version

from prodigy_site import bootstrap, storage
from tests.support import servers

PROJECT = tomllib.loads((settings.BASE_DIR / "pyproject.toml").read_text(encoding="utf-8"))["project"]
PINS = (settings.BASE_DIR / "requirements.txt").read_text(encoding="utf-8")


def test_installed_dependencies_are_recognised_by_their_pins():
    assert bootstrap._satisfied(PINS)
    assert not bootstrap._satisfied("django==4.2.1\n")
    assert not bootstrap._satisfied("not-installed==1.0\n")
    assert not bootstrap._satisfied("django-htmx==1.999.0\n")


def test_no_dependency_may_be_older_than_the_release_that_is_tested():
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", PINS, re.MULTILINE))
    for requirement in map(Requirement, PROJECT["dependencies"]):
        (lowest,) = [Version(bound.version) for bound in requirement.specifier if bound.operator == ">="]
        tested = Version(pinned[requirement.name])
        assert (lowest.major, lowest.minor) == (tested.major, tested.minor), requirement


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [("win32", "ARM64", False), ("linux", "armv7l", False), ("win32", "AMD64", True), ("darwin", "arm64", True)],
)
def test_postgresqls_client_library_is_asked_for_only_where_it_is_built(system, machine, has_wheel):
    declared = next(text for text in PROJECT["dependencies"] if text.startswith("psycopg[binary]"))
    for text in (declared, bootstrap.OPTIONAL_PIN.search(PINS)[0]):
        assert Requirement(text).marker.evaluate({"sys_platform": system, "platform_machine": machine}) == has_wheel


def test_only_postgresql_needs_its_client_library(migrated_site, tmp_path, monkeypatch):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    with servers.Server(**migrated_site, PYTHONPATH=str(tmp_path)) as server:
        assert server.request(server.gm_path).getheader("Location") == "/"
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.setenv("DATABASE_URL", "postgres://gm@127.0.0.1/game")
    with pytest.raises(ImproperlyConfigured, match="needs its client library"):
        storage.database(tmp_path)


@pytest.fixture
def project(tmp_path):
    """A stand-in project whose one dependency is a wheel made here, so that no index is asked."""
    (tmp_path / "prodigy_site").mkdir()
    for name in ("manage.py", "prodigy_site/bootstrap.py", "prodigy_site/__init__.py"):
        shutil.copy(settings.BASE_DIR / name, tmp_path / name)
    (tmp_path / "prodigy_site/cli.py").write_text("import sys, tiny\ndef main(): print(sys.prefix, sys.argv[1:])")
    (tmp_path / "requirements.txt").write_text("tiny==1.0\npsycopg-binary==3.0\n")
    info = tmp_path / "wheel/tiny-1.0.dist-info"
    info.mkdir(parents=True)
    (info.parent / "tiny.py").touch()
    (info / "RECORD").touch()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n")
    (info / "WHEEL").write_text("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    shutil.move(shutil.make_archive(tmp_path / "tiny", "zip", info.parent), tmp_path / "tiny-1.0-py3-none-any.whl")
    return tmp_path


def start(project):
    """Returns what it wrote to standard error. Standard output must hold the command's own words alone."""
    env = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(project), "PIP_CONFIG_FILE": os.devnull}
    command = [sys.executable, str(project / "manage.py"), "a b"]
    result = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, f"{project / '.venv'} ['a b']\n"), result.stderr
    return result.stderr


def test_a_bare_python_makes_a_venv_once_and_repairs_it_after_an_upgrade(project):
    with ThreadPoolExecutor(2) as pool:
        quiet, installing = sorted(pool.map(start, [project, project]))
    assert quiet == ""
    assert "Installing" in installing
    assert "Going on without psycopg-binary" in installing  # There is no wheel of it here.
    assert start(project) == ""

    (packages,) = project.glob(".venv/lib/python3.*")
    packages.rename(packages.with_name("python3.0"))  # As the next Python finds it.
    assert "Installing" in start(project)
    assert start(project) == ""


def test_a_venv_whose_python_is_gone_is_made_anew(tmp_path, monkeypatch):
    (tmp_path / "python").symlink_to(tmp_path / "uninstalled")
    monkeypatch.setattr(bootstrap, "PYTHON", tmp_path / "python")
    commands = []
    monkeypatch.setattr(bootstrap, "_run", lambda command, failure: commands.append(command))
    bootstrap._make_venv()
    assert commands == [[sys.executable, "-m", "venv", "--clear", str(bootstrap.VENV)]]
