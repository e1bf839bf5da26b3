"""Tells a database that is away, busy or out of room from a fault in adoptui."""

import logging

from django.db import InterfaceError, OperationalError

from adoptui.core.disks import is_disk_full

RETRY_AFTER = {"Retry-After": "5"}


def is_database_away(error: BaseException | None) -> bool:
    """SQLite gives this class to faulty SQL too."""
    if is_disk_full(error):
        return True
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    sqlite_error = getattr(error.__cause__, "sqlite_errorname", None)
    return sqlite_error is None or sqlite_error.startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def log_failure(logger: logging.Logger, what: str, error: Exception) -> None:
    """An outage gets one line, and a fault its traceback."""
    if is_database_away(error):
        logger.warning("%s waits for the database: %s", what, in_one_line(error))
    else:
        logger.error("%s crashed", what, exc_info=error)


def in_one_line(error: BaseException) -> str:
    return " ".join(str(error).split())
