from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from prodigy_site.backups import copies, pictures, restore


class Command(BaseCommand):
    help = "Set the SQLite database aside, and put a backup in its place. With no file, list the backups."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="a name from the list, or a path")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if not file:
            self._list_backups()
            return
        if not file.exists():
            file = copies.folder() / file
        if aside := restore.restore(file):
            self.stdout.write(f"Restored {file.name}. What was there is set aside as {aside}")
        else:
            self.stdout.write(f"Restored {file.name}.")
        self.stdout.write("Links, passwords and GMs are also as they were then. Revoke again any that you had revoked.")
        if missing := pictures.count_missing(copies.database_file()):
            self.stdout.write(
                f"Pictures that are missing: {missing}. Put the folder “{pictures.FOLDER}” that was beside this backup "
                f"beside it again, and restore once more."
            )

    def _list_backups(self) -> None:
        names = "".join(f"\n  {path.name}" for path in copies.kept()) or " none yet."
        self.stdout.write(f"Backups in {copies.folder()}, latest first:{names}")
