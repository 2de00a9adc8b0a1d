"""Uploads that wait in the data folder while a GM reads what they would do."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from campaigns.models import Member


@dataclass(frozen=True)
class WaitingFiles:
    """Those of one kind. Each GM's seat has one at a time, which is asked for by its token."""

    folder_name: str
    suffix: str
    kept_seconds: int

    def make_room(self, gm: Member) -> str:
        """Removes this GM's earlier file, and anyone's that is too old. Returns the token for a new one."""
        for path in self._folder.glob(f"*{self.suffix}"):
            if path.name.startswith(f"{gm.pk}-") or self.has_expired(path):
                _remove(path)
        return secrets.token_hex(12)

    def path(self, gm: Member, token: str) -> Path:
        return self._folder / f"{gm.pk}-{token}{self.suffix}"

    def has_expired(self, path: Path) -> bool:
        try:
            return time.time() - path.stat().st_mtime > self.kept_seconds
        except FileNotFoundError:
            return True

    def discard(self, gm: Member, token: str) -> None:
        _remove(self.path(gm, token))

    @property
    def _folder(self) -> Path:
        return Path(settings.DATA_DIR, self.folder_name)


def _remove(path: Path) -> None:
    with suppress(PermissionError):  # On Windows, while another request reads it.
        path.unlink(missing_ok=True)
