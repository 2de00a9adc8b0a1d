"""Keeps a pack that was uploaded until the GM has seen its preview. Each GM's seat has one at a time."""

import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from campaigns.atomic_write import replacing
from campaigns.models import Member
from rulebook.errors import RuleError

KEPT_SECONDS = 24 * 60 * 60
NOT_WAITING = "That pack is no longer waiting: it was merged, or another was sent since. Choose its file again."


def keep(file: IO[bytes], gm: Member) -> str:
    """Returns the token by which it is asked for."""
    for path in _folder().glob("*.pack"):
        with suppress(FileNotFoundError, PermissionError):  # Another request has removed it, or on Windows reads it.
            if path.name.startswith(f"{gm.pk}-") or path.stat().st_mtime < time.time() - KEPT_SECONDS:
                path.unlink()
    token = secrets.token_hex(12)
    file.seek(0)
    with replacing(_path(gm, token)) as draft, draft.open("wb") as kept:
        shutil.copyfileobj(file, kept)
    return token


def opened(gm: Member, token: str) -> IO[bytes]:
    if re.fullmatch("[0-9a-f]{24}", token):
        with suppress(FileNotFoundError):
            return _path(gm, token).open("rb")
    raise RuleError(NOT_WAITING)


def discard(gm: Member, token: str) -> None:
    with suppress(PermissionError):
        _path(gm, token).unlink(missing_ok=True)


def _folder() -> Path:
    return Path(settings.DATA_DIR, "waiting-packs")


def _path(gm: Member, token: str) -> Path:
    return _folder() / f"{gm.pk}-{token}.pack"
