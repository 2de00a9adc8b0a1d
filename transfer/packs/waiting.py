"""Keeps a pack that was uploaded until the GM has seen its preview."""

import re
import shutil
from contextlib import suppress
from typing import IO

from campaigns.atomic_write import replacing
from campaigns.models import Member
from rulebook.errors import RuleError
from transfer.waiting_files import WaitingFiles

FILES = WaitingFiles("waiting-packs", ".pack", kept_seconds=24 * 60 * 60)
NOT_WAITING = "That pack is no longer waiting: it was merged, or another was sent since. Choose its file again."


def keep(file: IO[bytes], gm: Member) -> str:
    """Returns the token by which it is asked for."""
    token = FILES.make_room(gm)
    file.seek(0)
    with replacing(FILES.path(gm, token)) as draft, draft.open("wb") as kept:
        shutil.copyfileobj(file, kept)
    return token


def opened(gm: Member, token: str) -> IO[bytes]:
    if re.fullmatch("[0-9a-f]{24}", token):
        with suppress(FileNotFoundError):
            return FILES.path(gm, token).open("rb")
    raise RuleError(NOT_WAITING)


def discard(gm: Member, token: str) -> None:
    FILES.discard(gm, token)
