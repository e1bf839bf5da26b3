"""What a person can do to a whole batch. Each adoption goes through the action for a single one."""

from collections.abc import Callable, Collection, Sequence
from itertools import count
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils import timezone

from adoptui.access.limits import FORBIDDEN, Permissions
from adoptui.adoptions import actions, approvals
from adoptui.adoptions.delivery import delivery_of, switching
from adoptui.adoptions.diagnoses import AWAITING_TURN
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.models import AWAITS_APPROVAL, Adoption
from adoptui.adoptions.plain import mark_locked, require_names
from adoptui.adoptions.preflight.conflicts import conflicts_at_approval
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, Action, Mode, Presence, State
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import operations, pacing, progress
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.models import Batch, BatchState, ItemState, Operation, OperationItem, Verb
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused
from adoptui.core.rows import chunks, save_fields

ACTIVE = ~Q(state__in=[*ENDED, State.RELEASING])
CONCERNS = {
    Verb.APPROVE: AWAITS_APPROVAL,
    Verb.REJECT: AWAITS_APPROVAL,
    Verb.CANCEL: ACTIVE,
    Verb.RETRY: Q(state__in=NEEDS_ATTENTION),
    Verb.RELEASE: ACTIVE,
    Verb.PLAN_PROMOTION: ACTIVE & Q(mode=Mode.OBSERVE),
    Verb.DEMOTE: ACTIVE & (Q(mode=Mode.MANAGE) | Q(pending_action=Action.PROMOTE)),
}
# These also stop a promotion, or its approval, that has yet to reach some adoptions.
STOPPING = (Verb.CANCEL, Verb.REJECT, Verb.RELEASE, Verb.DEMOTE)
MAX_REASONS = 5
UNREAD = Problem("plan_changed", "digest", "This promotion was requested after you read the batch.")
UNSHOWN = Problem(
    "plan_changed",
    "digest",
    "The batch's latest plan does not show this promotion as it was requested. Plan again, or reject it.",
)

# Returns an item if the rest is for the background. Raises Refused before it changes anything.
Act = Callable[[Edit], OperationItem | None]


def available(batch: Batch) -> dict[str, int]:
    """For each action, and for `resume`, how many adoptions it would change as they stand."""
    fits = CONCERNS | {
        Verb.CANCEL: ACTIVE & (Q(presence=Presence.ABSENT) | Q(pending_action=Action.PROMOTE)),
        Verb.RELEASE: ACTIVE & ~Q(state=State.AWAITING_APPROVAL),
        Verb.PLAN_PROMOTION: Q(state=State.ADOPTED, mode=Mode.OBSERVE, pending_action=""),
    }
    counts = batch.adoptions.aggregate(**{str(verb): Count("pk", filter=q) for verb, q in fits.items()})
    pending = batch.pending_items
    counts[Verb.CANCEL] += pending.count()
    counts[Verb.DEMOTE] += pending.filter(operation__action=Verb.PROMOTE).count()
    return counts | {"resume": batch.held_back.count() if batch.state == BatchState.PAUSED else 0}


def cancel(*, batch_id: UUID, actor: Actor) -> Operation:
    return run(batch_id, actor, Verb.CANCEL, actions.cancel_locked)


def release(*, batch_id: UUID, actor: Actor) -> Operation:
    return run(batch_id, actor, Verb.RELEASE, _as_last_seen(actions.release_locked))


def demote(*, batch_id: UUID, actor: Actor) -> Operation:
    return run(batch_id, actor, Verb.DEMOTE, _as_last_seen(promotion.demote_locked))


def reject(*, batch_id: UUID, actor: Actor, reason: str = "", digest: str = "") -> Operation:
    read = _as_read(batch_id, digest)

    def act(edit: Edit) -> None:
        approvals.reject_locked(edit, reason, _own_digest(read, edit.adoption) if digest else "")

    return run(batch_id, actor, Verb.REJECT, act)


def retry(*, batch_id: UUID, actor: Actor) -> Operation:
    """They join the end of the batch's queue."""
    last = Adoption.objects.filter(batch_id=batch_id).aggregate(last=Max("batch_position"))["last"]
    positions = count((last or 0) + 1)

    def act(edit: Edit) -> None:
        actions.retry_locked(edit, edit.adoption.applier)
        edit.update(batch_position=next(positions))
        _await_turn(edit)

    return run(batch_id, actor, Verb.RETRY, act)


def approve(*, batch_id: UUID, actor: Actor, digest: str = "") -> Operation:
    """Without `digest`, it leaves the promotions."""
    read = _as_read(batch_id, digest)
    conflicts = conflicts_at_approval(Adoption.objects.filter(batch_id=batch_id))

    def act(edit: Edit) -> OperationItem | None:
        adoption = edit.adoption
        if not adoption.pending_action:
            approvals.approve_adoption_locked(edit, "", conflicts.get(adoption.pk))
            _await_turn(edit)
            return None
        own_digest = _own_digest(read, adoption) if digest else ""
        approvals.require_approvable(edit, own_digest, adoption.applier)
        if adoption.pk not in read.shown:
            raise Conflict(UNSHOWN)
        return OperationItem(adoption_id=adoption.pk, digest=own_digest)

    return run(batch_id, actor, Verb.APPROVE, act)


@transaction.atomic
def switch(*, batch_id: UUID, actor: Actor, delivery: str) -> Batch:
    """Changes the delivery of all its adoptions that have not ended, or of none."""
    switching.require_known(delivery)
    batch = Batch.objects.get(pk=batch_id)
    current = batch.adoptions.exclude(state__in=ENDED)
    permissions = Permissions.of(actor)
    for namespace in batch.adoptions.values_list("namespace", flat=True).distinct():
        permissions.require(batch.cluster.name, namespace)
    ids = list(current.exclude(delivery=delivery).order_by("pk").values_list("pk", flat=True))
    if not ids and batch.delivery == delivery:
        return batch
    _stop_background(batch, actor)
    for chunk in chunks(ids):
        with editing_all(chunk, actor) as edits:
            for edit in edits.values():
                switching.switch_locked(edit, edit.adoption.applier, delivery)
                _await_turn(edit)
    with progress.locked(batch_id) as batch:
        before, after = {"delivery": batch.delivery}, {"delivery": delivery, "total": len(ids)}
        save_fields(batch, delivery=delivery)
        record(actor, "batch.delivery_changed", str(batch), before=before, after=after)
        progress.reopen(batch, actor)
    return batch


@transaction.atomic
def mark_plain(*, batch_id: UUID, actor: Actor, names: Collection[str], plain: bool = True) -> int:
    """For all its adoptions that have not ended, or for none. Says how many that changed."""
    require_names(names)
    current = Adoption.objects.filter(batch_id=batch_id).exclude(state__in=ENDED).order_by("pk")
    changed = 0
    for chunk in chunks(list(current.values_list("pk", flat=True))):
        with editing_all(chunk, actor) as edits:
            changed += sum(mark_locked(edit, names, plain=plain) for edit in edits.values())
    return changed


def resume(*, batch_id: UUID, actor: Actor) -> Batch:
    with progress.locked(batch_id) as batch:
        if batch.state != BatchState.PAUSED:
            raise Conflict(Problem("wrong_state", "state", f"This batch is not paused: it is {batch.state}."))
        permissions = Permissions.of(actor)
        for namespace in batch.held_back.values_list("namespace", flat=True).distinct():
            permissions.require(batch.cluster.name, namespace)
        forgiven = {"counted_from": pacing.next_position(batch), "resumed_at": timezone.now()}
        save_fields(batch, state=BatchState.RUNNING, diagnosis=None, **forgiven)
        record(actor, "batch.resumed", str(batch), before={"state": "paused"}, after={"state": batch.state})
        progress.reopen(batch, actor)
    return batch


@transaction.atomic
def run(
    batch_id: UUID, actor: Actor, verb: Verb, act: Act, among: Q | None = None, **notes: Any
) -> Operation:
    """Raises Refused if it can do nothing at all."""
    batch = Batch.objects.get(pk=batch_id)
    # First: this waits for any item that is being concluded, so the next query finds its promotion.
    stopped = _stop_background(batch, actor) if verb in STOPPING else 0
    concerned = batch.adoptions.filter(CONCERNS[verb] if among is None else among)
    places = dict(concerned.order_by("pk").select_for_update().values_list("pk", "batch_position"))
    items = []
    for chunk in chunks(sorted(places, key=lambda pk: places[pk] or 0)):
        with editing_all(chunk, actor) as edits:
            items += [item for pk in chunk if (item := _try(act, edits[pk]))]
    left = [item for item in items if item.state == ItemState.LEFT]
    if len(left) == len(places) and not stopped:
        raise _refusal(verb, left)
    with progress.locked(batch_id) as batch:
        is_background = len(items) > len(left)
        if is_background and (other := batch.operations.filter(finished_at=None).first()):
            message = f'The batch\'s "{other.action}" is still under way. Wait for it, or cancel it.'
            raise Conflict(Problem("wrong_state", "state", message))
        operation = batch.operations.create(
            action=verb,
            requested_by=actor.name,
            request_id=actor.request_id,
            total=len(places),
            finished_at=None if is_background else timezone.now(),
            acknowledged=notes.get("acknowledged", []),
        )
        for item in items:
            item.operation = operation
        OperationItem.objects.bulk_create(items)
        outcome = {"operation": operation.pk, "total": len(places), "left": len(left), **notes}
        record(actor, f"batch.{verb}_requested", str(batch), after=outcome)
        if verb == Verb.PLAN_PROMOTION:
            progress.make_due(batch_id)
        else:
            progress.reopen(batch, actor)
    return operation


def _as_read(batch_id: UUID, digest: str) -> BatchApproval:
    read = BatchApproval.of(Batch.objects.get(pk=batch_id))
    read.require(digest)
    return read


def _own_digest(read: BatchApproval, adoption: Adoption) -> str:
    """`read` was taken before the lock, so each promotion is held to it once more."""
    if adoption.pending_action and adoption.pk not in read.promotions:
        raise Conflict(UNREAD)
    return read.promotions.get(adoption.pk, "")


def _as_last_seen(action: Callable[[Edit, str], None]) -> Act:
    """A batch does not ask the cluster about each CR. Each job still does, before it writes."""
    return lambda edit: action(edit, edit.adoption.applier)


def _await_turn(edit: Edit) -> None:
    if edit.adoption.state == State.QUEUED and delivery_of(edit.adoption).is_direct:
        edit.update(due_at=None, diagnosis=vars(AWAITING_TURN))


def _try(act: Act, edit: Edit) -> OperationItem | None:
    try:
        return act(edit)
    except Refused as refusal:
        errors = [error.as_dict() for error in refusal.errors]
        return OperationItem(adoption_id=edit.adoption.pk, state=ItemState.LEFT, errors=errors)


def _stop_background(batch: Batch, actor: Actor) -> int:
    pending, permissions = batch.pending_items, Permissions.of(actor)
    namespaces = pending.order_by().values_list("adoption__namespace", flat=True).distinct()
    allowed = [namespace for namespace in namespaces if not permissions.errors(batch.cluster.name, namespace)]
    cause = Problem("stopped", "", f"{actor.name} stopped this before its turn came.")
    stopped = operations.leave(pending.filter(adoption__namespace__in=allowed), [cause])
    for operation in batch.operations.filter(finished_at=None):
        operations.finish_if_done(operation)
    return stopped


def _refusal(verb: Verb, left: Sequence[OperationItem]) -> Refused:
    reasons = list(dict.fromkeys(Problem(**error) for item in left for error in item.errors))
    if not reasons:
        what = "promote" if verb == Verb.PLAN_PROMOTION else verb
        return Conflict(Problem("wrong_state", "state", f"This batch has nothing to {what}."))
    is_barred = all(reason.code == FORBIDDEN for reason in reasons)
    return (Forbidden if is_barred else Conflict)(*reasons[:MAX_REASONS])
