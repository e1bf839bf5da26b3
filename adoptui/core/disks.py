"""Notices that the disk under the database or the data folder is full."""

import errno
import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction

DISK_FULL = (
    "Nothing can be saved, because a disk is full. "
    "Make room for the database, the data folder or the temporary folder, and try again."
)
LEAST_ROOM_BYTES = 2**20
NO_ROOM = (errno.ENOSPC, errno.EDQUOT)
POSTGRES_DISK_FULL = "53100"
# It overflows into a temporary file on the server's disk, so it needs no privilege and changes no table.
POSTGRES_TRIAL = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 20000)"


def is_disk_full(error: BaseException | None) -> bool:
    """It may be behind other errors, since rolling back then fails too."""
    if error is None:
        return False
    sqlite_error = getattr(error, "sqlite_errorname", "")
    return (
        getattr(error, "errno", None) in NO_ROOM
        or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
        or sqlite_error == "SQLITE_FULL"
        # What SQLite says of a quota, or when the files beside the database do not fit.
        or (sqlite_error.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN")) and _lacks_room())
        or is_disk_full(error.__cause__ or error.__context__)
    )


def try_writing() -> None:
    """Raises what a full disk does. A row would not tell, since it may fit a page that the database has."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(POSTGRES_TRIAL)
    _try_folders()


def _try_folders() -> None:
    folders = set() if settings.BROKER_URL else {settings.DATA_DIR}
    if connection.vendor == "sqlite":
        folders.add(Path(connection.settings_dict["NAME"]).parent)
    for folder in folders:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(LEAST_ROOM_BYTES))


def _lacks_room() -> bool:
    try:
        _try_folders()
    except OSError as error:
        return error.errno in NO_ROOM
    return False
