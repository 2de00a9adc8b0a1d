"""The exports of deleted campaigns. Each GM's are in a folder of their own, and nothing here ever removes one."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from campaigns.atomic_write import replacing
from campaigns.models import Campaign, User
from transfer.campaign_file import writing


@dataclass(frozen=True)
class DeletedCampaign:
    path: Path

    @property
    def name(self) -> str:
        """From the file's first line, which holds the name and leaves two objects open."""
        with self.path.open("rb") as file:
            try:
                return str(json.loads(file.readline(2000) + b"}}")["name"])
            except (ValueError, KeyError):
                return self.path.stem

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime, UTC)


def _folder(user: User) -> Path:
    # Named by the day of joining too, because a restored or new database gives the same ids to other people.
    return Path(settings.DATA_DIR, "deleted", f"{user.pk}-{user.date_joined:%Y%m%d%H%M%S}")


def keep(campaign: Campaign, user: User, export: bytes) -> None:
    path = _folder(user) / writing.file_name(campaign)
    with replacing(path.with_stem(f"{path.stem}-{timezone.now():%H%M%S}-{campaign.pk}")) as draft:
        draft.write_bytes(export)


def kept_for(user: User) -> list[DeletedCampaign]:
    """The latest first."""
    exports = [DeletedCampaign(path) for path in _folder(user).glob("*.json")]
    return sorted(exports, key=lambda export: export.when, reverse=True)


def find(user: User, file_name: str) -> DeletedCampaign | None:
    """The name comes from a form, so it is only compared, and never made into a path."""
    for export in kept_for(user):
        if export.path.name == file_name:
            return export
    return None
