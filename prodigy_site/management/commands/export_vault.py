from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.template.defaultfilters import pluralize

from campaigns.viewer import Viewer
from prodigy_site.management.base import CampaignCommand
from rulebook.errors import RuleError
from transfer.vaults import exporting, writing


class Command(CampaignCommand):
    help = "Write the journal and the things' pages as an Obsidian vault, with every secret."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("path", metavar="PATH", type=Path, help="a folder, or a name that ends in .zip")

    def handle(self, *args: Any, path: Path, campaign: str | None, **options: Any) -> None:
        gm = self.campaign(campaign).members.first_gm()
        path = Path(path)
        if not path.parent.is_dir():
            raise CommandError(f"Cannot write {path}: there is no folder {path.parent}.")
        export = exporting.export(Viewer(gm.campaign, gm))
        edited = []
        try:
            if path.suffix.lower() == ".zip":
                writing.to_zip_at(export, path)
            else:
                edited = writing.to_folder(export, path)
        except RuleError as refusal:
            raise CommandError(f"{refusal.message} Nothing was written.") from None
        except OSError as error:
            raise CommandError(f"Cannot write {error.filename or path}: {error.strerror}.") from None
        for left in edited:
            self.stderr.write(f"{left} was edited there, and is left as it is. Import it, then delete it, to renew it.")
        notes = len(export.notes)
        pictures = len(export.manifest.files) - notes
        self.stdout.write(f"{path} has {notes:,} note{pluralize(notes)} and {pictures:,} picture{pluralize(pictures)}.")
