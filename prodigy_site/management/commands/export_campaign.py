from pathlib import Path
from typing import Any

from campaigns.models import Picture
from prodigy_site.management.base import ExportCommand, writing_whole
from transfer.campaign_file.writing import export, export_zip

LEFT_OUT = "Plain JSON leaves the pictures out. To carry them, use --output FILE.zip."


class Command(ExportCommand):
    help = "Write a whole campaign: with its pictures if --output ends in .zip, or else as JSON in UTF-8, without them."

    def handle(self, *args: Any, campaign: str | None, output: Path | None, **options: Any) -> None:
        chosen = self.campaign(campaign)
        if output and Path(output).suffix.lower() == ".zip":
            with writing_whole(Path(output)) as file:
                lost = export_zip(chosen, file)
            if lost:
                self.stderr.write(f"Pictures left out, since the data folder lacks their files: {lost}.")
            return
        self.write_export(export(chosen).decode(), output)
        if Picture.exists_in(chosen):
            self.stderr.write(LEFT_OUT)
