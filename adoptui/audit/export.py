import json
from collections.abc import Iterator

from django.db.models import QuerySet

from adoptui.audit.models import Event

COLUMNS = ("time", "actor", "action", "target", "changes", "adoption", "request_id", "requested_by")


def table(events: QuerySet[Event]) -> Iterator[tuple[str, ...]]:
    """A header, then a row for each event, without holding them all in memory."""
    yield COLUMNS
    for event in events.iterator():
        changes = json.dumps(event.changes, ensure_ascii=False)
        adoption = str(event.adoption_id or "")
        yield (
            event.time.isoformat(),
            event.actor,
            event.action,
            event.target,
            changes,
            adoption,
            event.request_id,
            event.requested_by,
        )
