"""What the two spreadsheet commands share."""

from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from campaigns.models import Campaign
from play.spreadsheets.columns import KINDS


class WorldCommand(BaseCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("--campaign", metavar="NAME", help="needed only when there are several")

    def campaign(self, name: str | None) -> Campaign:
        try:
            campaigns = list(Campaign.objects.all())
        except DatabaseError as error:
            raise CommandError(f"The database is not ready ({str(error).splitlines()[0]}). Run “play” first.") from None
        found = [one for one in campaigns if name is None or one.name.casefold() == name.casefold()]
        if len(found) == 1:
            return found[0]
        if not campaigns:
            raise CommandError("There is no campaign yet. Run “play”, and start one.")
        raise CommandError(f"Name exactly one campaign with --campaign: {', '.join(f'“{one}”' for one in campaigns)}.")
