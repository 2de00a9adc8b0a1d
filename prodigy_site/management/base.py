"""What the commands that read or write the database share."""

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from campaigns.atomic_write import replacing
from campaigns.models import Campaign
from prodigy_site import database
from rulebook.errors import RuleError


class SiteCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            database.require_current()
            return super().execute(*args, **options)
        except Error as error:
            raise CommandError(f"The database failed: {database.first_line(error)}") from None


class CampaignCommand(SiteCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--campaign", metavar="NAME", help="its name or number; needed only when there are several")

    def campaign(self, name: str | None) -> Campaign:
        campaigns = list(Campaign.objects.all())
        found = campaigns
        if name is not None:
            by_name = [campaign for campaign in campaigns if campaign.name.casefold() == name.casefold()]
            by_number = [campaign for campaign in campaigns if str(campaign.pk) == name]
            found = by_name or by_number
        if len(found) == 1:
            return found[0]
        if not campaigns:
            raise CommandError("There is no campaign yet. Run “play”, and start one.")
        choices = ", ".join(f"“{campaign}” ({campaign.pk})" for campaign in campaigns)
        raise CommandError(f"Name exactly one campaign with --campaign, by its name or number: {choices}.")


class ExportCommand(CampaignCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--output", metavar="FILE", type=Path, help="write this file (default: standard output)")

    def write_export(self, text: str, output: Path | None) -> None:
        """In UTF-8, whatever the system's own encoding and line ends."""
        if output:
            with writing_whole(Path(output)) as file:
                file.write(text.encode())
            return
        try:
            if hasattr(self.stdout, "reconfigure"):
                self.stdout.reconfigure(encoding="utf-8", newline="")
            self.stdout.write(text, ending="")
            self.stdout.flush()
        except OSError as error:
            raise CommandError(f"The file is not whole: {error.strerror}.") from None


@contextmanager
def writing_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that is there already stays as it is unless all of the new one was written."""
    try:
        if path.exists() and not path.is_file():
            raise CommandError(f"Cannot write {path}: it is not a file. Give --output a file's name.")
        if not path.parent.is_dir():
            raise CommandError(f"Cannot write {path}: there is no folder {path.parent}.")
        with replacing(path.resolve()) as draft, draft.open("wb") as file:
            yield file
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def importing(path: Path, most_bytes: int | None) -> Iterator[bytes]:
    """A file's content, up to one byte past the limit. A refusal of it becomes one line."""
    with importing_file(path) as file:
        yield file.read() if most_bytes is None else file.read(most_bytes + 1)


@contextmanager
def importing_file(path: Path) -> Iterator[IO[bytes]]:
    """The same for a file that is read in parts, in any order. What comes through a pipe is first put on the disk."""
    with ExitStack() as stack:
        try:
            file: IO[bytes] = stack.enter_context(path.open("rb"))
            if not file.seekable():
                pipe, file = file, stack.enter_context(TemporaryFile())
                shutil.copyfileobj(pipe, file)
                file.seek(0)
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        try:
            yield file
        except RuleError as refusal:
            raise CommandError(f"{refusal.message} Nothing was imported.") from None
        except OSError as error:
            raise CommandError(f"Cannot import {path}: {error.strerror}. Nothing was imported.") from None
