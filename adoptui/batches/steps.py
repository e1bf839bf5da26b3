"""Work on a whole batch goes in steps. A request takes them itself if they are few, and a job if not."""

from collections.abc import Iterator, Sequence
from uuid import UUID

from django.conf import settings
from django.db import connection

from adoptui.core.rows import batched, let_others_write

# Resources or adoptions in one of a job's transactions. On SQLite, every other writer waits for it.
STEP = 100


def is_large(size: int) -> bool:
    return size > settings.SMALL_BATCH_SIZE


def each_step(ids: Sequence[UUID]) -> Iterator[Sequence[UUID]]:
    """For a transaction each, unless the caller is in one."""
    for number, step in enumerate(batched(ids, STEP)):
        if number and not connection.in_atomic_block:
            let_others_write()
        yield step
