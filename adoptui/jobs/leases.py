"""Rows that one worker at a time works on, and that another takes over if it dies."""

import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.db import DatabaseError, connection, models, transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from adoptui.core.disks import is_disk_full

LEASE = timedelta(seconds=20)
RENEW_SECONDS = 5.0
MAX_ATTEMPTS = 10
MAX_BACKOFF_SECONDS = 120

logger = logging.getLogger(__name__)


class Job(models.Model):
    due_at = models.DateTimeField(null=True, db_index=True)  # null when there is nothing to do
    attempts = models.PositiveIntegerField(default=0)
    lease_token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def next_attempt_at(self) -> datetime:
        return timezone.now() + timedelta(seconds=min(2 ** (self.attempts - 1), MAX_BACKOFF_SECONDS))


JobT = TypeVar("JobT", bound=Job)


def due(rows: QuerySet[JobT], now: datetime | None = None) -> QuerySet[JobT]:
    now = timezone.now() if now is None else now
    return rows.filter(Q(lease_until=None) | Q(lease_until__lt=now), due_at__lte=now)


@contextmanager
def claim(rows: QuerySet[JobT], row_id: object) -> Iterator[JobT | None]:
    """Yields the row if it is due and nobody holds it. Every claim counts as an attempt."""
    token = uuid.uuid4()
    with transaction.atomic(savepoint=False):  # SQLite may wait long for this, so the clock is read inside
        is_claimed = due(rows.filter(pk=row_id)).update(**lease(token))
    if not is_claimed:
        yield None
        return
    with holding(rows.model._default_manager.filter(pk=row_id, lease_token=token)):
        yield rows.filter(pk=row_id).first()


def lease(token: uuid.UUID, until: datetime | None = None) -> dict[str, Any]:
    """The update that claims rows."""
    until = timezone.now() + LEASE if until is None else until
    return {"lease_token": token, "lease_until": until, "attempts": F("attempts") + 1}


@contextmanager
def holding(held: QuerySet[Any]) -> Iterator[None]:
    """Renews the lease of claimed rows, and gives it up at the end."""
    finished = threading.Event()
    threading.Thread(target=_renew, args=(held, finished), name="lease", daemon=True).start()
    ending: dict[str, Any] = {"lease_token": None, "lease_until": None}
    try:
        yield
    except Exception as error:
        if is_disk_full(error):  # no fault of the job's, so it is no attempt. The lease spaces the next out
            ending = {"lease_token": None, "attempts": Greatest(F("attempts") - 1, 0)}
        raise
    finally:
        finished.set()
        held.update(**ending)


def _renew(held: QuerySet[Any], finished: threading.Event) -> None:
    while not finished.wait(RENEW_SECONDS):
        try:
            with transaction.atomic():
                held.update(lease_until=timezone.now() + LEASE)
        except DatabaseError:
            logger.warning("A lease could not be renewed", exc_info=True)
        finally:
            connection.close()
