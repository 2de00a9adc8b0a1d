from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.accounts import users
from campaigns.forms import NameForm
from campaigns.web.posting import valid
from prodigy_site.management.base import SiteCommand, importing_file
from transfer.actions.campaigns import import_campaign, note_on_missing_pictures
from transfer.campaign_file import reading


class Command(SiteCommand):
    help = "Make a new campaign from an exported zip or JSON file. It is all or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--name", default="", help="the new campaign's name (default: the file's)")
        parser.add_argument("--world-only", action="store_true", help="leave out the players, the party and the log")
        parser.add_argument("--gm", metavar="ACCOUNT", help="who runs it (default: the site's owner)")
        parser.add_argument("--any-size", action="store_true", help="take a file that is too large for the site")

    def handle(self, *args: Any, file: Path, name: str, gm: str | None, any_size: bool, **options: Any) -> None:
        with importing_file(file) as sent, reading.opened(sent, any_size) as campaign_file:
            if name:
                name = valid(NameForm({"name": name})).cleaned_data["name"]
            user = users.named_or_owner(gm)
            seat = import_campaign(user, campaign_file, name=name, world_only=options["world_only"])
        self.stdout.write(f"Imported as “{seat.campaign}”. Each player needs a new link, from the Players page.")
        if note := note_on_missing_pictures(campaign_file, options["world_only"]):
            self.stdout.write(note)
