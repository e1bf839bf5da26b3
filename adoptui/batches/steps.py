"""Work on a whole batch goes in steps. A request takes them itself if they are few, and a job if not."""

from django.conf import settings

# Resources or adoptions in one of a job's transactions. On SQLite, every other writer waits for it.
STEP = 100


def is_large(size: int) -> bool:
    return size > settings.SMALL_BATCH_SIZE
