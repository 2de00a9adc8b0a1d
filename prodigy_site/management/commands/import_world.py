from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.action import acting
from play.actions.importing import import_world
from play.spreadsheets.columns import KINDS
from play.spreadsheets.files import MOST_BYTES
from prodigy_site.management.base import CampaignCommand, importing


class Command(CampaignCommand):
    help = "Add and change world data from a CSV or xlsx file. It is all or nothing, and one undo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, kind: str, file: Path, campaign: str | None, **options: Any) -> None:
        gm = self.campaign(campaign).members.first_gm()
        with importing(file, MOST_BYTES) as content, acting(gm) as action:
            report = import_world(action, kind, content)
        if report.ignored:
            self.stderr.write(f"Ignored, since they are not columns of {kind}: {', '.join(report.ignored)}.")
        self.stdout.write("\n".join(report.changes) or "Nothing changed.")
