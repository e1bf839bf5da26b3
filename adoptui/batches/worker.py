"""A batch's job. It keeps nothing between rounds, so another worker can take over at any point."""

import logging
import time
from dataclasses import asdict
from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef

from adoptui.adoptions import diagnoses
from adoptui.adoptions.jobs import worker as adoptions
from adoptui.adoptions.states import Mode, State
from adoptui.audit.actors import Actor
from adoptui.batches import accepting, operations, pacing, progress, reaching
from adoptui.batches.models import Batch, BatchState
from adoptui.batches.sending import send
from adoptui.clusters.reachability import schedule_health_check
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Problem
from adoptui.core.rows import let_others_write, save_fields
from adoptui.inventory.models import Resource
from adoptui.jobs.app import ADVANCE_BATCH, wake
from adoptui.jobs.leases import MAX_ATTEMPTS, claim, due
from adoptui.jobs.threads import for_each
from adoptui.kube import KubeError, Unreachable
from adoptui.mechanisms import Diagnosis

TURN_SECONDS = 20  # then other jobs get the worker's thread
JOBS_AT_ONCE = 4
JOBS_PER_ROUND = 100
CRASHED = Diagnosis(
    "internal_error",
    "The job for this batch crashed, or its worker was stopped.",
    "Look for the batch's id in adoptui's log.",
)

logger = logging.getLogger(__name__)


def advance(batch_id: UUID | str) -> None:
    with claim(Batch.objects.all(), batch_id) as batch:
        if batch is None:
            return
        _attempt(batch, Actor.system("worker"))
    # A wake-up call that came while the row was held has been dropped.
    if due(Batch.objects.filter(pk=batch_id)).exists():
        wake(ADVANCE_BATCH, batch_id)


def _attempt(batch: Batch, actor: Actor) -> None:
    if batch.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _postpone(batch, actor, CRASHED)
        return
    deadline = time.monotonic() + TURN_SECONDS
    try:
        while _round(batch, actor):
            if time.monotonic() > deadline:
                save_fields(batch, attempts=0)
                return
        save_fields(batch, attempts=0)
        _rest(batch, None)
    except KubeError as error:
        if isinstance(error, Unreachable):
            schedule_health_check(batch.cluster)
        _postpone(batch, actor, diagnoses.cluster_trouble(error))
    except Exception as error:
        if is_database_away(error):
            raise
        logger.exception("The job for batch %s crashed", batch.pk)
        _postpone(batch, actor, CRASHED)


def _round(batch: Batch, actor: Actor) -> bool:
    """Whether it found anything to do."""
    batch.refresh_from_db()
    if batch.is_taking_steps:
        let_others_write()
        if batch.plan_id:
            return accepting.step(batch)
        reaching.step(batch)
        return True
    work = _run_due_jobs(batch) + operations.run_items(batch)
    with progress.locked(batch.pk) as current:
        room = pacing.room_to_send(current)  # first, or a failure that should pause it could make room
        if cause := pacing.cause_to_pause(current):
            progress.pause(current, actor, cause)
        progress.restate(current, actor)
    if current.state != BatchState.PAUSED:
        if room and current.unsent.exists() and not current.is_taking_steps:
            work += send(current, room, actor)
        if current.diagnosis:
            Batch.objects.filter(pk=batch.pk).exclude(state=BatchState.PAUSED).update(diagnosis=None)
    return work > 0


def _run_due_jobs(batch: Batch) -> int:
    jobs = due(batch.adoptions)
    # Each CR was given a time by which its controller must answer. For most there is nothing left to check.
    missed = Resource.objects.filter(fingerprint=OuterRef("fingerprint"), gone_at__isnull=False)
    at_rest = jobs.filter(~Exists(missed), state=State.ADOPTED, mode=Mode.OBSERVE, pending_action="")
    if at_rest.exists():
        at_rest.update(due_at=None)
    ids = list(jobs.order_by("due_at").values_list("pk", flat=True)[:JOBS_PER_ROUND])
    for_each(ids, adoptions.advance, JOBS_AT_ONCE)
    return len(ids)


def _rest(batch: Batch, until: datetime | None) -> None:
    """Unless something has changed since the round began."""
    Batch.objects.filter(pk=batch.pk, due_at=batch.due_at).update(due_at=until)


def _postpone(batch: Batch, actor: Actor, cause: Diagnosis) -> None:
    if batch.attempts < MAX_ATTEMPTS:
        running = Batch.objects.filter(pk=batch.pk).exclude(state=BatchState.PAUSED)
        running.update(diagnosis=asdict(diagnoses.will_try_again(cause)))
        _rest(batch, batch.next_attempt_at())
        return
    if cause is CRASHED:
        accepting.give_up(batch, actor, Problem(cause.code, "", f"{cause.message} {cause.fix}"))
        operations.abandon(batch, cause)
    with progress.locked(batch.pk) as current:
        progress.pause(current, actor, Diagnosis(cause.code, cause.message, f"{cause.fix} Then resume."))
        progress.restate(current, actor)
        save_fields(current, attempts=0, due_at=None)
