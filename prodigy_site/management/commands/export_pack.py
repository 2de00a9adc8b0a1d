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
from transfer.packs.choosing import CHOOSABLE, label, offered
from transfer.packs.packing import make_pack
from transfer.packs.rows import Ref
from transfer.packs.tables import noun


class Command(CampaignCommand):
    help = "Write chosen cities, creatures, trades, styles, conditions, abilities, kinds of ground or maps as a pack."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        for plural, model in CHOOSABLE.items():
            flag = f"--{noun(model).split()[-1]}"
            parser.add_argument(flag, dest=plural, action="append", metavar="NAME", help="may be given again")
        parser.add_argument("--without-secrets", action="store_true", help="leave out all that players may not see")
        parser.add_argument("--output", metavar="FILE", type=Path, required=True, help="the zip to write")

    def handle(self, *args: Any, campaign: str | None, output: Path, without_secrets: bool, **options: Any) -> None:
        source = self.campaign(campaign)
        chosen = [_named(source, model, name) for plural, model in CHOOSABLE.items() for name in options[plural] or []]
        if not chosen:
            raise CommandError(
                "Name at least one --city, --creature, --trade, --style, --condition, --ability, --ground or --map."
            )
        try:
            pack = make_pack(Viewer(source, source.members.first_gm()), chosen, with_secrets=not without_secrets)
            with writing_whole(Path(output)) as file:
                pack_file.write(pack, file)
        except RuleError as refusal:
            raise CommandError(refusal.message) from None


def _named(campaign: Campaign, model: Model, wanted: str) -> Ref:
    """An ability's name may have its owner's before it, as in “Sohei: Sweep”."""
    rows = [
        row for row in offered(campaign, model) if wanted.casefold() in (row.name.casefold(), label(row).casefold())
    ]
    if not rows:
        raise CommandError(f"{campaign} has no {noun(model)} called “{wanted}”.")
    if len(labels := dict.fromkeys(f"“{label(row)}”" for row in rows)) > 1:
        raise CommandError(f"Say which is meant: {' or '.join(labels)}.")
    return Ref(model, rows[0].pk)
