from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from prodigy_site.management.base import CampaignCommand
from rulebook.errors import RuleError
from transfer.actions.vaults import import_vault, prepare
from transfer.vaults import files, planning, reading
from transfer.vaults.summary import Summary

MOST_LISTED = 20
"""Of a list that holds no warning."""


class Command(CampaignCommand):
    help = (
        "Make private pages of an Obsidian vault's notes, or bring them up to date. It is all or nothing, and one undo."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("path", metavar="PATH", type=Path, help="the vault's folder, or a zip of it")
        parser.add_argument("--dry-run", action="store_true", help="print the summary, and change nothing")

    def handle(self, *args: Any, path: Path, campaign: str | None, dry_run: bool, **options: Any) -> None:
        gm = self.campaign(campaign).members.first_gm()
        viewer = Viewer(gm.campaign, gm)
        lists_all = options["verbosity"] > 1
        try:
            if dry_run:
                self._show(viewer, Path(path), lists_all)
            else:
                self._import(viewer, Path(path), lists_all)
        except RuleError as refusal:
            raise CommandError(f"{refusal.message} Nothing was imported.") from None

    def _show(self, viewer: Viewer, path: Path, lists_all: bool) -> None:
        with files.at(path) as found:
            vault = reading.read(found, keep=reading.without_files)
        self._print(planning.plan(viewer, vault).summary, lists_all)
        self.stdout.write("Nothing was imported. Leave out --dry-run to import it.")

    def _import(self, viewer: Viewer, path: Path, lists_all: bool) -> None:
        with files.at(path) as found:
            vault = reading.read(found)
        viewer.campaign.refresh_from_db()  # Its pictures may have taken minutes.
        plan = prepare(viewer, vault)
        self._print(plan.summary, lists_all)
        if not plan.summary.changes_anything:
            self.stdout.write("Nothing changed.")
            return
        with acting(viewer.member) as action:
            import_vault(action, plan)
        self.stdout.write(f"Imported into “{viewer.campaign}”. One Undo on the site takes it back.")

    def _print(self, summary: Summary, lists_all: bool) -> None:
        for section in summary.sections:
            listed = section.remarks
            if not (section.is_a_warning or lists_all):
                listed = listed[:MOST_LISTED]
            self.stdout.write(f"{section.heading} ({len(section.remarks):,}):")
            for remark in listed:
                line = ": ".join(filter(None, remark))
                self.stdout.write("  " + "".join(filter(str.isprintable, line)))
            if len(listed) < len(section.remarks):
                self.stdout.write(f"  and {len(section.remarks) - len(listed):,} more, which --verbosity 2 lists")
        self.stdout.write(f"{summary.counts}.")
