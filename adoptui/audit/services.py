from collections.abc import Iterable, Mapping
from typing import Any
from uuid import UUID

from adoptui.audit.actors import Actor
from adoptui.audit.hiding import shown
from adoptui.audit.models import Event


def record(
    actor: Actor,
    action: str,
    target: str,
    *,
    before: Mapping[str, Any] = {},
    after: Mapping[str, Any] = {},
    adoption_id: UUID | None = None,
) -> Event:
    """Append an event with the fields that differ. Call it in the transaction that makes the change."""
    event = draft(actor, action, target, before=before, after=after, adoption_id=adoption_id)
    event.save()
    return event


def record_all(drafts: Iterable[Event]) -> None:
    Event.objects.bulk_create(drafts)


def draft(
    actor: Actor,
    action: str,
    target: str,
    *,
    before: Mapping[str, Any] = {},
    after: Mapping[str, Any] = {},
    adoption_id: UUID | None = None,
) -> Event:
    """An event for `record_all`."""
    pairs = {name: [before.get(name), after.get(name)] for name in {**before, **after}}
    return Event(
        actor=actor.name,
        request_id=actor.request_id,
        action=action,
        target=target,
        adoption_id=adoption_id,
        changes=shown(action, {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}),
    )
