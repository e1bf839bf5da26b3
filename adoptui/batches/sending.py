"""Gives a batch's queued adoptions their turn, a few hundred at a time."""

import uuid
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.errors import Superseded
from adoptui.adoptions.jobs.create import Failures, create_all
from adoptui.adoptions.jobs.worker import handle_failure
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.queries import load_adoptions
from adoptui.adoptions.states import Presence, State
from adoptui.audit.actors import Actor
from adoptui.batches.models import Batch
from adoptui.batches.request import DEFAULT_PAUSE_AFTER_FAILURES
from adoptui.jobs.leases import holding, lease

MAX_CLAIMED = 500


def send(batch: Batch, most: int, actor: Actor) -> int:
    """How many it claimed. They are due under a lease, so after a crash their own jobs take them up."""
    token = uuid.uuid4()
    with transaction.atomic():
        next_up = batch.unsent.order_by("batch_position").select_for_update()[: min(most, MAX_CLAIMED)]
        ids = list(next_up.values_list("pk", flat=True))
        claimed = Adoption.objects.filter(pk__in=ids)
        claimed.update(due_at=timezone.now())
        # The others must first lose an old CR, or read AWS again. Their own jobs do that side by side.
        claimed.filter(presence=Presence.ABSENT, applied_at=None, resource__gone_at=None).update(
            **lease(token)
        )
    held = claimed.filter(lease_token=token)
    failures: Failures = {}
    with holding(held):
        adoptions = [adoption for adoption in load_adoptions(ids) if adoption.lease_token == token]
        adoptions.sort(key=lambda adoption: adoption.batch_position or 0)
        try:
            limit = batch.pause_after_failures or DEFAULT_PAUSE_AFTER_FAILURES
            failures = create_all(adoptions, actor, max_failures=limit)
            for adoption, error in failures.items():
                with suppress(Superseded):
                    handle_failure(adoption, error, actor)
        finally:
            untried = held.filter(state=State.QUEUED, presence=Presence.ABSENT)
            untried.exclude(pk__in=[adoption.pk for adoption in failures]).update(due_at=None, attempts=0)
    return len(ids)
