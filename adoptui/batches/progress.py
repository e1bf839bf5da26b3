"""A batch's own state, which follows from that of its adoptions.

Locks are taken in this order: the plan, an operation's items, the adoptions, the batch.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from adoptui.adoptions.states import State, Step
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches.models import Batch, BatchState, Verb
from adoptui.batches.trials import PROOF_FAILED
from adoptui.core.rows import save_fields
from adoptui.jobs.app import ADVANCE_BATCH, wake
from adoptui.mechanisms import Diagnosis

# Sent with `batch` and its audit `event`, inside the transaction in which `batch.state` becomes
# `done`, `paused` or `awaiting_approval`.
halted = Signal()

UNDER_WAY = Q(pending_step__in=[step for step in Step if step != Step.APPROVAL])
HALTS = {
    BatchState.DONE: "finished",
    BatchState.PAUSED: "paused",
    BatchState.AWAITING_APPROVAL: "awaiting_approval",
}


@contextmanager
def locked(batch_id: UUID) -> Iterator[Batch]:
    with transaction.atomic():
        yield Batch.objects.select_for_update(no_key=True).get(pk=batch_id)


def make_due(batch_id: UUID) -> None:
    """Always a new time, by which a running job knows that there is more to do."""
    row, now = Batch.objects.filter(pk=batch_id), timezone.now()
    if not row.filter(due_at__lte=now).update(due_at=now):
        row.update(due_at=now)
        wake(ADVANCE_BATCH, batch_id)


def follow_adoptions(batch_ids: Collection[UUID], **_: Any) -> None:
    for batch_id in sorted(batch_ids):
        make_due(batch_id)


def restate(batch: Batch, actor: Actor) -> None:
    """For a locked batch. Once done it stays so, whatever befalls single adoptions, until it is acted on."""
    if batch.state == BatchState.DONE or (batch.state == BatchState.PAUSED and batch.held_back.exists()):
        return
    if (state := _state_of(batch)) != batch.state:
        _move(batch, actor, state)


def reopen(batch: Batch, actor: Actor) -> None:
    if batch.state == BatchState.DONE:
        save_fields(batch, state=BatchState.RUNNING, finished_at=None)
    restate(batch, actor)
    make_due(batch.pk)


def pause(batch: Batch, actor: Actor, cause: Diagnosis) -> None:
    is_news = batch.state != BatchState.PAUSED or (
        cause.code == PROOF_FAILED and batch.diagnosis != asdict(cause)
    )
    if is_news and batch.held_back.exists():
        _move(batch, actor, BatchState.PAUSED, cause)


def _state_of(batch: Batch) -> BatchState:
    if (
        batch.plan_id
        or batch.operations.filter(finished_at=None).exclude(action=Verb.PLAN_PROMOTION).exists()
    ):
        return BatchState.RUNNING
    if _has(batch, Q(state=State.AWAITING_APPROVAL), Q(pending_step=Step.APPROVAL)):
        return BatchState.AWAITING_APPROVAL
    is_moving = _has(batch, Q(state__in=[State.QUEUED, State.WAITING, State.RELEASING]), UNDER_WAY)
    return BatchState.RUNNING if is_moving else BatchState.DONE


def _has(batch: Batch, *kinds: Q) -> bool:
    return any(batch.adoptions.filter(kind).exists() for kind in kinds)  # apart, so that each has its index


def _move(batch: Batch, actor: Actor, state: BatchState, cause: Diagnosis | None = None) -> None:
    before = {"state": batch.state}
    finished_at = timezone.now() if state == BatchState.DONE else None
    save_fields(batch, state=state, diagnosis=cause and asdict(cause), finished_at=finished_at)
    if state in HALTS:
        vars(batch).pop("counts", None)
        counts = {name: count for name, count in batch.counts.items() if count}
        after = {"state": state, "counts": counts, "message": cause and cause.message}
        event = record(actor, f"batch.{HALTS[state]}", str(batch), before=before, after=after)
        halted.send(Batch, batch=batch, event=event)
