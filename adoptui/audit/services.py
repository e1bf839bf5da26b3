from collections.abc import Mapping
from typing import Any
from uuid import UUID

from adoptui.audit.actors import Actor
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
    pairs = {name: [before.get(name), after.get(name)] for name in {**before, **after}}
    return Event.objects.create(
        actor=actor.name,
        request_id=actor.request_id,
        action=action,
        target=target,
        adoption_id=adoption_id,
        changes={name: pair for name, pair in pairs.items() if pair[0] != pair[1]},
    )
