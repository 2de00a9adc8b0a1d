from typing import Any

from play.archive.writing import export
from prodigy_site.management.base import CampaignCommand


class Command(CampaignCommand):
    help = "Write a whole campaign to standard output, as JSON in UTF-8."

    def handle(self, *args: Any, campaign: str | None, **options: Any) -> None:
        self.write_file(export(self.campaign(campaign)).decode())
