from argparse import ArgumentParser
from typing import Any

from play.spreadsheets import exporting, files
from play.spreadsheets.columns import KINDS
from prodigy_site.management.base import CampaignCommand


class Command(CampaignCommand):
    help = "Write one kind of world data to standard output, as CSV in UTF-8."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=list(KINDS))

    def handle(self, *args: Any, kind: str, campaign: str | None, **options: Any) -> None:
        self.write_file(files.to_csv(exporting.table(self.campaign(campaign), KINDS[kind])))
