from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.models import Campaign
from campaigns.viewer import Viewer
from prodigy_site.management.base import CampaignCommand, writing_whole
from rulebook.errors import RuleError
from transfer.campaign_file.format import Model
from transfer.packs import pack_file
from transfer.packs.packing import make_pack
from transfer.packs.rows import Ref
from transfer.packs.tables import CHOOSABLE, noun


class Command(CampaignCommand):
    help = "Write chosen cities, creatures or trades, with what they need, as a pack."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for plural, model in CHOOSABLE.items():
            flag = f"--{noun(model)}"
            parser.add_argument(flag, dest=plural, action="append", metavar="NAME", help="may be given again")
        parser.add_argument("--without-secrets", action="store_true", help="leave out all that players may not see")
        parser.add_argument("--output", metavar="FILE", type=Path, required=True, help="the zip to write")

    def handle(self, *args: Any, campaign: str | None, output: Path, without_secrets: bool, **options: Any) -> None:
        source = self.campaign(campaign)
        chosen = [_named(source, model, name) for plural, model in CHOOSABLE.items() for name in options[plural] or []]
        if not chosen:
            raise CommandError("Name at least one --city, --creature or --trade.")
        try:
            pack = make_pack(Viewer(source, source.members.first_gm()), chosen, with_secrets=not without_secrets)
            with writing_whole(Path(output)) as file:
                pack_file.write(pack, file)
        except RuleError as refusal:
            raise CommandError(refusal.message) from None


def _named(campaign: Campaign, model: Model, wanted: str) -> Ref:
    for pk, name in model.objects.filter(campaign=campaign).values_list("pk", "name"):
        if name.casefold() == wanted.casefold():
            return Ref(model, pk)
    raise CommandError(f"{campaign} has no {noun(model)} called “{wanted}”.")
