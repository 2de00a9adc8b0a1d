from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.log.action import acting
from campaigns.viewer import Viewer
from prodigy_site.management.base import CampaignCommand, importing_file
from transfer.actions import packs
from transfer.packs import pack_file
from transfer.packs.planning import Choice, Choices, Survey
from transfer.packs.preview import Preview, preview_of


class Command(CampaignCommand):
    help = "Merge a pack into a campaign. It is all or nothing, and one undo."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        choices = [choice.value for choice in Choice]
        parser.add_argument("--clashes", choices=choices, default="mine", help="whose to keep (default: mine)")
        parser.add_argument("--show-people", action="store_true", help="hide only the new people whom the pack hides")
        parser.add_argument("--preview", action="store_true", help="list what it would do, and change nothing")

    def handle(self, *args: Any, file: Path, campaign: str | None, clashes: str, **options: Any) -> None:
        target = self.campaign(campaign)
        viewer = Viewer(target, target.members.first_gm())
        choices = Choices(otherwise=Choice(clashes), hide_people=not options["show_people"])
        with importing_file(file) as sent, pack_file.opened(sent) as (pack, picture_files):
            if options["preview"]:
                packs.check_pictures(pack, picture_files)
                self._list(preview_of(Survey(viewer, pack)), pack.note)
                return
            plan = packs.prepare(viewer, pack, picture_files, choices)
            with acting(viewer.member) as action:
                news = packs.merge(action, plan)
        self._list(preview_of(plan.survey), pack.note)
        self.stdout.write(news)

    def _list(self, preview: Preview, note: str) -> None:
        for label, groups in (("New", preview.new), ("Already here", preview.same)):
            for group in groups:
                self.stdout.write(f"{label}, {group.heading}: {', '.join(group.names)}.")
        for clash in preview.clashes:
            self.stdout.write(f"Clash, the {clash.noun} {clash.name}. {' '.join(clash.differences)}")
        if preview.past_the_top:
            self.stdout.write(preview.past_the_top)
        if note:
            self.stdout.write(note)
