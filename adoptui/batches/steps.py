"""Work on a whole batch goes in steps. A request takes them itself if they are few, and a job if not."""

import time

from django.conf import settings
from django.db import connection

# Resources or adoptions in one of a job's transactions. On SQLite, a sign-in may wait for several of those.
STEP = 100
SQLITE_RETRY_SECONDS = 0.1


def is_large(size: int) -> bool:
    return size > settings.SMALL_BATCH_SIZE


def give_way() -> None:
    """Between two steps. SQLite keeps no queue of writers: one that waits only tries again now and then."""
    if connection.vendor == "sqlite":
        time.sleep(SQLITE_RETRY_SECONDS)
