from pathlib import Path
from typing import Any

from prodigy_site.management.base import ExportCommand
from transfer.campaign_file.writing import export


class Command(ExportCommand):
    help = "Write a whole campaign, as JSON in UTF-8."

    def handle(self, *args: Any, campaign: str | None, output: Path | None, **options: Any) -> None:
        self.write_export(export(self.campaign(campaign)).decode(), output)
