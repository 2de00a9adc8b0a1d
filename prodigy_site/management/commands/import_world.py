from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.log.action import acting
from prodigy_site.management.base import CampaignCommand, importing
from transfer.actions.spreadsheets import import_world, prepare
from transfer.spreadsheets.columns import KINDS
from transfer.spreadsheets.files import MOST_BYTES


class Command(CampaignCommand):
    help = "Add and change world data from a CSV or xlsx file. It is all or nothing, and one undo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("file", type=Path)
        parser.add_argument("--keep-text", action="store_true", help="an empty cell leaves a stored text as it is")

    def handle(self, *args: Any, kind: str, file: Path, campaign: str | None, **options: Any) -> None:
        gm = self.campaign(campaign).members.first_gm()
        with importing(file, MOST_BYTES) as content:
            plan = prepare(gm.campaign, kind, content, options["keep_text"])
            with acting(gm) as action:
                import_world(action, plan)
        for note in plan.notes:
            self.stderr.write(note)
        self.stdout.write("\n".join(plan.changes) or "Nothing changed.")
