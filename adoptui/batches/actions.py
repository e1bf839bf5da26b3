"""What a person can do to a whole batch."""

from collections.abc import Callable, Collection
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from adoptui.adoptions.delivery import switching
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.plain import mark_locked, require_names
from adoptui.adoptions.states import State
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import acts, pacing, progress, reaching, steps
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.concerns import CURRENT, limits_against, verbs_taking_steps
from adoptui.batches.models import Batch, BatchState, Operation, Verb
from adoptui.batches.reaching import request
from adoptui.core.problems import Conflict, Forbidden, Problem
from adoptui.core.rows import chunks, save_fields


def cancel(*, batch_id: UUID, actor: Actor) -> Operation:
    return request(batch_id, actor, Verb.CANCEL)


def release(*, batch_id: UUID, actor: Actor) -> Operation:
    return request(batch_id, actor, Verb.RELEASE)


def demote(*, batch_id: UUID, actor: Actor) -> Operation:
    return request(batch_id, actor, Verb.DEMOTE)


def retry(*, batch_id: UUID, actor: Actor) -> Operation:
    """They join the end of the batch's queue."""
    return request(batch_id, actor, Verb.RETRY)


def approve(*, batch_id: UUID, actor: Actor, digest: str = "") -> Operation:
    """Without `digest`, it leaves the promotions."""
    return _decide(batch_id, actor, Verb.APPROVE, digest)


def reject(*, batch_id: UUID, actor: Actor, reason: str = "", digest: str = "") -> Operation:
    return _decide(batch_id, actor, Verb.REJECT, digest, reason=reason)


@transaction.atomic
def switch(*, batch_id: UUID, actor: Actor, delivery: str) -> Operation | None:
    """Changes the delivery of its adoptions that have not ended. In a small batch, of all or none."""
    switching.require_known(delivery)
    batch = _at_rest(batch_id)
    _require_all_allowed(batch, batch.adoptions, actor)
    among = CURRENT & ~Q(delivery=delivery)
    total, operation = batch.adoptions.filter(among).count(), None
    if not total and batch.delivery == delivery:
        return None
    if steps.is_large(total):
        for unapproved in batch.adoptions.filter(state=State.AWAITING_APPROVAL)[:1]:
            raise Conflict(Problem("wrong_state", "state", switching.why_not_switch(unapproved) or ""))
        operation = request(batch_id, actor, Verb.SWITCH, {"delivery": delivery}, among=among)
    else:
        reaching.stop_others(batch, actor)
        _edit_all(batch.adoptions.filter(among), actor, lambda edit: acts.switch(edit, delivery))
    with progress.locked(batch_id) as batch:
        before, after = {"delivery": batch.delivery}, {"delivery": delivery, "total": total}
        save_fields(batch, delivery=delivery)
        record(actor, "batch.delivery_changed", str(batch), before=before, after=after)
        progress.reopen(batch, actor)
    return operation


@transaction.atomic
def mark_plain(
    *, batch_id: UUID, actor: Actor, names: Collection[str], plain: bool = True
) -> int | Operation:
    """For its adoptions that have not ended. In a small batch, for all or none, and says how many changed."""
    require_names(names)
    batch = _at_rest(batch_id)
    current = batch.adoptions.filter(CURRENT)
    _require_all_allowed(batch, current, actor)
    if steps.is_large(current.count()):
        return request(batch_id, actor, Verb.MARK_PLAIN, {"names": list(names), "plain": plain})
    return _edit_all(current, actor, lambda edit: mark_locked(edit, names, plain=plain))


def resume(*, batch_id: UUID, actor: Actor) -> Batch:
    with progress.locked(batch_id) as batch:
        if batch.state != BatchState.PAUSED:
            raise Conflict(Problem("wrong_state", "state", f"This batch is not paused: it is {batch.state}."))
        _require_all_allowed(batch, batch.held_back, actor)
        forgiven = {"counted_from": pacing.next_position(batch), "resumed_at": timezone.now()}
        save_fields(batch, state=BatchState.RUNNING, diagnosis=None, **forgiven)
        record(actor, "batch.resumed", str(batch), before={"state": "paused"}, after={"state": batch.state})
        progress.reopen(batch, actor)
    return batch


def _decide(batch_id: UUID, actor: Actor, verb: Verb, digest: str, **arguments: Any) -> Operation:
    batch = Batch.objects.get(pk=batch_id)
    reaching.require_accepted(batch)
    plan, read = batch.promotion_plan, BatchApproval.of(batch)
    read.require(digest)
    arguments |= {"plan": plan and plan.pk, "was_read": bool(digest)}
    return request(batch_id, actor, verb, arguments, digests=read.promotions if digest else {})


def _at_rest(batch_id: UUID) -> Batch:
    batch = Batch.objects.get(pk=batch_id)
    reaching.require_accepted(batch)
    if busy := verbs_taking_steps(batch):
        raise reaching.under_way(min(busy))
    return batch


def _require_all_allowed(batch: Batch, adoptions: QuerySet[Adoption], actor: Actor) -> None:
    if errors := limits_against(batch, adoptions, actor):
        raise Forbidden(*errors)


def _edit_all(adoptions: QuerySet[Adoption], actor: Actor, act: Callable[[Edit], bool | None]) -> int:
    """How often `act` said yes."""
    changed = 0
    for chunk in chunks(list(adoptions.order_by("pk").values_list("pk", flat=True))):
        with editing_all(chunk, actor) as edits:
            changed += sum(bool(act(edit)) for edit in edits.values())
    return changed
