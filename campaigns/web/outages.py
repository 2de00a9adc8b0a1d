"""Tells a fault of the machine's from one of the program's."""

import errno
from enum import Enum, auto

from django.db import InterfaceError, OperationalError

POSTGRESQL_DISK_FULL = "53100"


class Outage(Enum):
    DISK_FULL = auto()
    DATABASE_AWAY = auto()


def outage(error: BaseException | None) -> Outage | None:
    causes = _with_causes(error)
    if any(_is_full_disk(cause) for cause in causes):
        return Outage.DISK_FULL
    if any(_is_wrong_sqlite_query(cause) for cause in causes):
        return None
    if any(isinstance(cause, OperationalError | InterfaceError) for cause in causes):
        return Outage.DATABASE_AWAY
    return None


def _with_causes(error: BaseException | None) -> list[BaseException]:
    chain = []
    while error:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return chain


def _is_full_disk(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        or getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE")
        or getattr(error, "sqlstate", "") == POSTGRESQL_DISK_FULL
    )


def _is_wrong_sqlite_query(error: BaseException) -> bool:
    """SQLite raises OperationalError for this too, though the fault is the program's."""
    return getattr(error, "sqlite_errorname", "") == "SQLITE_ERROR"
