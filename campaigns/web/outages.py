"""Tells a fault of the machine's from one of the program's."""

import errno
from enum import Enum, auto

from django.db import InterfaceError, OperationalError


class Outage(Enum):
    DISK_FULL = auto()
    DATABASE_AWAY = auto()


def outage(error: BaseException | None) -> Outage | None:
    causes = _causes(error)
    if any(map(_is_full, causes)):
        return Outage.DISK_FULL
    if any(getattr(one, "sqlite_errorname", "") == "SQLITE_ERROR" for one in causes):  # Its word for a wrong query.
        return None
    return Outage.DATABASE_AWAY if any(isinstance(one, OperationalError | InterfaceError) for one in causes) else None


def _causes(error: BaseException | None) -> list[BaseException]:
    return [error, *_causes(error.__cause__ or error.__context__)] if error else []


def _is_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", "") == "53100"
    )
