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
    needing_source = {"test": _test, "benchmark": _benchmark}
    if arguments and arguments[0] in needing_source:
        command, *rest = arguments
        if not (ROOT / "manage.py").exists():
            sys.exit(f"That needs the source. Run “python3 manage.py {command}” in a clone.")
        os.chdir(ROOT)
        sys.exit(needing_source[command](rest))
    try:
        execute_from_command_line([sys.argv[0], *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))


def _take_data_dir(arguments: list[str]) -> list[str]:
    """Settings are read before a command's own flags, so `--data-dir` becomes the environment's setting here."""
    rest = []
    queue = iter(arguments)
    for argument in queue:
        flag, equals_sign, folder = argument.partition("=")
        if flag != "--data-dir":
            rest.append(argument)
            continue
        if not equals_sign:
            folder = next(queue, "")
        if not folder:
            sys.exit("--data-dir needs a folder.")
        os.environ["PRODIGY_DATA_DIR"] = folder
    return rest


def _benchmark(arguments: list[str]) -> int:
    return subprocess.call([sys.executable, "-m", "benchmarks", *arguments])


def _test(arguments: list[str]) -> int:
    import pytest  # Installed only for this command.

    # Tests are handed out one at a time, so that no process is left with a queue of slow ones.
    in_parallel = ["--numprocesses=auto", "--maxprocesses=8", "--dist=load", "--maxschedchunk=1"]
    return int(pytest.main([*in_parallel, *arguments]))  # Later arguments win, so "-n 0" runs them in this process.
