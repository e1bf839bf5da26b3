"""Gets the database ready, for whichever command happens to run first."""

import fcntl

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError


def migrate() -> None:
    with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # `serve` and `token` may start together
        try:
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        except DatabaseError as error:
            cause = str(error).strip().partition("\n")[0]
            message = f"The database cannot be used: {cause}. Check DATABASE_URL and ADOPTUI_DATA_DIR."
            raise CommandError(message) from error
