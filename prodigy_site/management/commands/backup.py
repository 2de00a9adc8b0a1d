from typing import Any

from django.core.management import BaseCommand

from prodigy_site.backups import copies


class Command(BaseCommand):
    help = "Copy the SQLite database and the pictures into one file in the backups folder. The site may be running."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(str(copies.make("manual")))
