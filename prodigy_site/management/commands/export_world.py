from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from prodigy_site.management.base import ExportCommand
from transfer.spreadsheets import exporting, files
from transfer.spreadsheets.columns import KINDS


class Command(ExportCommand):
    help = "Write one kind of world data, as CSV in UTF-8."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=list(KINDS))

    def handle(self, *args: Any, kind: str, campaign: str | None, output: Path | None, **options: Any) -> None:
        if str(output).lower().endswith(".xlsx"):
            raise CommandError("This command writes CSV, so name the file .csv. The site's pages export xlsx.")
        self.write_export(files.to_csv(exporting.table(self.campaign(campaign), KINDS[kind])), output)
