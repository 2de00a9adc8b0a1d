"""The entry point of every command."""

import io
import os
import subprocess
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from prodigy_site.bootstrap import ROOT


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "prodigy_site.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A console that lacks a letter must not fail a command that is done.
    arguments = _take_data_dir(sys.argv[1:])
    if arguments[:1] in (["test"], ["benchmark"]):
        if not (ROOT / "manage.py").exists():
            sys.exit(f"That needs the source. Run “python3 manage.py {arguments[0]}” in a clone.")
        os.chdir(ROOT)
        sys.exit(_test(arguments[1:]) if arguments[0] == "test" else _benchmark(arguments[1:]))
    try:
        execute_from_command_line([sys.argv[0], *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _take_data_dir(arguments: list[str]) -> list[str]:
    """Settings are read before a command's own flags, so `--data-dir` becomes the environment's setting here."""
    rest = []
    queue = iter(arguments)
    for argument in queue:
        flag, has_value, value = argument.partition("=")
        if flag != "--data-dir":
            rest.append(argument)
        elif folder := value if has_value else next(queue, ""):
            os.environ["PRODIGY_DATA_DIR"] = folder
        else:
            sys.exit("--data-dir needs a folder.")
    return rest


def _benchmark(arguments: list[str]) -> int:
    return subprocess.call([sys.executable, "-m", "benchmarks", *arguments])


def _test(arguments: list[str]) -> int:
    import pytest  # Installed only for this command.

    # Later arguments win, so "-n 0" runs them in this one process.
    return int(pytest.main(["--numprocesses=auto", "--maxprocesses=8", "--dist=worksteal", *arguments]))
