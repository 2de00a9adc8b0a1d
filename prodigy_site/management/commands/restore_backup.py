from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from prodigy_site.backups import copies, restore


class Command(BaseCommand):
    help = "Set the SQLite database aside, and put a backup in its place. With no file, list the backups."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a name from the list, or a path")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not file:
            names = "".join(f"\n  {path.name}" for path in copies.kept()) or " none yet."
            self.stdout.write(f"Backups in {copies.folder()}, latest first:{names}")
            return
        aside = restore.restore(file if file.exists() else copies.folder() / file)
        self.stdout.write(f"Restored {file.name}." + (f" What was there is set aside as {aside}" if aside else ""))
        self.stdout.write("Links, passwords and GMs are also as they were then. Revoke again any that you had revoked.")
