from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.accounts import users
from campaigns.forms import NameForm
from campaigns.web.posting import valid
from prodigy_site.management.base import SiteCommand, importing
from transfer.actions.campaigns import import_campaign
from transfer.campaign_file import reading
from transfer.campaign_file.format import MOST_BYTES


class Command(SiteCommand):
    help = "Make a new campaign from an exported file. It is all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="the new campaign's name (default: the file's)")
        parser.add_argument("--world-only", action="store_true", help="leave out the players, the party and the log")
        parser.add_argument("--gm", metavar="ACCOUNT", help="who runs it (default: the site's owner)")
        parser.add_argument("--any-size", action="store_true", help=f"take a file of over {MOST_BYTES // 10**6} MB")

    def handle(self, *args: Any, file: Path, name: str, gm: str | None, any_size: bool, **options: Any) -> None:
        with importing(file, None if any_size else MOST_BYTES) as content:
            if not any_size:
                reading.require_small(len(content))
            if name:
                name = valid(NameForm({"name": name})).cleaned_data["name"]
            user = users.named_or_owner(gm)
            seat = import_campaign(user, reading.read(content), name=name, world_only=options["world_only"])
        self.stdout.write(f"Imported as “{seat.campaign}”. Each player needs a new link, from the Players page.")
