import io
import sys
from typing import Any

from play.management.world_command import WorldCommand
from play.spreadsheets import exporting, files
from play.spreadsheets.columns import KINDS


class Command(WorldCommand):
    help = "Write one kind of world data to standard output, as CSV in UTF-8."

    def handle(self, *args: Any, kind: str, campaign: str | None, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")  # Whatever the console's own encoding and line ends.
        self.stdout.write(files.to_csv(exporting.table(self.campaign(campaign), KINDS[kind])), ending="")
