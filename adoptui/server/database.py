"""Gets the database ready, for whichever command happens to run first."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection

MIGRATION_LOCK = "hashtext('adoptui migrate')"


def migrate() -> None:
    with failures_explained(), _alone():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def failures_explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        message = f"The database cannot be used: {cause}. Check DATABASE_URL and ADOPTUI_DATA_DIR."
        raise CommandError(message) from error


@contextmanager
def _alone() -> Iterator[None]:
    """Processes may start together, and with PostgreSQL on different machines."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
        try:
            yield
        finally:
            connection.close()  # which ends the lock
    else:
        with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
