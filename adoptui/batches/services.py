"""The door through which every batch enters: `plan_batch`, then `start_batch` with that plan."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import IntegrityError, transaction

from adoptui.access.limits import FORBIDDEN
from adoptui.adoptions.diagnoses import AWAITING_TURN
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption
from adoptui.adoptions.states import State
from adoptui.adoptions.submit import fill, insert, lost_race
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import progress
from adoptui.batches.models import Batch, SkippedItem
from adoptui.batches.planning import BatchPlan, Item, plan_batch
from adoptui.batches.progress import halted
from adoptui.batches.request import BatchRequest, Skipped
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused, counted
from adoptui.core.rows import chunks, save_fields

__all__ = ["BatchPlan", "BatchRequest", "Skipped", "halted", "plan_batch", "start_batch"]


def refuse_if_unsound(plan: BatchPlan) -> None:
    if plan.errors:
        raise (Forbidden if any(e.code == FORBIDDEN for e in plan.errors) else Refused)(*plan.errors)


def start_batch(plan: BatchPlan, *, actor: Actor, source: str = "", digest: str = "") -> Batch:
    """`digest` is that of the plan that was reviewed, if one was. Raises Refused."""
    refuse_if_unsound(plan)
    assert plan.cluster is not None
    if digest and digest != plan.digest:
        message = "The plan is not the one that was reviewed, so nothing was adopted. Review it again."
        raise Conflict(Problem("plan_changed", "digest", message))
    request = plan.request
    batch = Batch(
        cluster=plan.cluster,
        source=source or counted(len(plan.items) + len(plan.skipped), "selected resource"),
        namespace=request.namespace,
        mechanism=request.mechanism,
        delivery=request.delivery or DEFAULT_DELIVERY,
        max_in_flight=request.max_in_flight,
        pause_after_failures=request.pause_after_failures,
        total=len(plan.items),
        skipped_count=len(plan.skipped),
        requested_by=actor.name,
    )
    with transaction.atomic():
        batch.save(force_insert=True)
        lost = [
            entry for chunk in chunks(list(enumerate(plan.items))) for entry in _insert(batch, chunk, actor)
        ]
        save_fields(batch, total=batch.total - len(lost), skipped_count=batch.skipped_count + len(lost))
        SkippedItem.objects.bulk_create(_stored(batch, entry) for entry in [*plan.skipped, *lost])
        facts = {"source": batch.source, "total": batch.total, "skipped": batch.skipped_count}
        stated = {name: value for name, value in asdict(request).items() if value not in ("", {}, (), [])}
        record(actor, "batch.requested", str(batch), after=facts | stated | {"digest": digest or None})
        progress.restate(batch, actor)
    return batch


def _insert(batch: Batch, items: Sequence[tuple[int, Item]], actor: Actor) -> list[Skipped]:
    """Returns those that another request took since they were planned."""
    adoptions = [_adoption(batch, position, item) for position, item in items]
    try:
        with transaction.atomic():
            insert(adoptions, actor)
    except IntegrityError:
        if half := len(items) // 2:
            return _insert(batch, items[:half], actor) + _insert(batch, items[half:], actor)
        item, row = items[0][1], items[0][1].resource
        return [Skipped(lost_race(adoptions[0], row.as_aws()), row.pk, item.row, row.type, row.name)]
    return []


def _adoption(batch: Batch, position: int, item: Item) -> Adoption:
    adoption = Adoption(
        id=item.adoption_id,
        resource=item.resource,
        requested_by=batch.requested_by,
        delivery=batch.delivery,
        batch_id=batch.pk,
        batch_position=position,
    )
    fill(adoption, item.plan)
    if adoption.state == State.QUEUED:
        adoption.due_at, adoption.diagnosis = None, vars(AWAITING_TURN)
    return adoption


def _stored(batch: Batch, entry: Skipped) -> SkippedItem:
    return SkippedItem(batch=batch, **{**vars(entry), "errors": [error.as_dict() for error in entry.errors]})
