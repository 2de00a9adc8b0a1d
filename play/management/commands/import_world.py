from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.action import acting
from play.actions.importing import import_world
from play.management.world_command import WorldCommand
from play.spreadsheets.files import MOST_BYTES
from rulebook.errors import RuleError


class Command(WorldCommand):
    help = "Add and change world data from a CSV or xlsx file. It is all or nothing, and one undo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, kind: str, file: Path, campaign: str | None, **options: Any) -> None:
        gm = self.campaign(campaign).members.first_gm()
        try:
            with file.open("rb") as opened:
                content = opened.read(MOST_BYTES + 1)
            with acting(gm) as action:
                report = import_world(action, kind, content)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except RuleError as refusal:
            raise CommandError(f"{refusal.message} Nothing was imported.") from None
        if report.ignored:
            self.stderr.write(f"Ignored, since they are not columns of {kind}: {', '.join(report.ignored)}.")
        self.stdout.write("\n".join(report.changes) or "Nothing changed.")
