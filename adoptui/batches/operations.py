"""The part of a batch-wide action that reads AWS and the cluster for each adoption, in the background."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.adoptions import approvals
from adoptui.adoptions.edits import editing
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import PromotionPlan, plan_promotion
from adoptui.adoptions.queries import load_adoption
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import record
from adoptui.batches import pacing, progress, trials
from adoptui.batches.models import OPEN, Batch, ItemState, Operation, OperationItem, Verb
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.core.rows import save_fields
from adoptui.jobs.threads import for_each
from adoptui.mechanisms import Diagnosis

THREADS = 4
ITEMS_PER_ROUND = 40
CRASHED = Problem(
    "internal_error", "", "adoptui failed on this one. Look for its id in the log, and try again."
)
SECOND_THOUGHTS = [
    f"adoption.{verb}" for verb in ("demotion_requested", "promotion_cancelled", "promotion_rejected")
]

logger = logging.getLogger(__name__)


def run_items(batch: Batch) -> int:
    """Does the next few items, and says how many."""
    done = 0
    for operation in list(batch.operations.filter(finished_at=None)):
        is_paced = operation.action != Verb.PLAN_PROMOTION and not (
            operation.action == Verb.PROMOTE and batch.cluster.promotion_needs_approval
        )
        items = _next_promotions(batch, operation) if is_paced else _next_items(operation)
        for_each(items, partial(_do, operation), THREADS)
        finish_if_done(operation)
        done += len(items)
    return done


def _next_items(operation: Operation) -> list[OperationItem]:
    return list(operation.items.filter(state=ItemState.PENDING)[:ITEMS_PER_ROUND])


def _next_promotions(batch: Batch, operation: Operation) -> list[OperationItem]:
    if pause := trials.cause_to_pause(batch, operation):
        with progress.locked(batch.pk) as current:
            if current.resumed_at == batch.resumed_at:
                progress.pause(current, Actor.system("worker"), pause)
        return []
    if cause := pacing.cause_to_stop(batch, operation):
        leave(operation.items.all(), [cause])
    return trials.next_items(batch, operation, min(ITEMS_PER_ROUND, pacing.room_to_promote(batch)))


def leave(items: QuerySet[OperationItem], errors: Sequence[Problem]) -> int:
    stored = [error.as_dict() for error in errors]
    return items.filter(state__in=OPEN).update(state=ItemState.LEFT, errors=stored)


def abandon(batch: Batch, cause: Diagnosis) -> None:
    leave(batch.items_in(*OPEN), [Problem(cause.code, "", f"{cause.message} {cause.fix}")])
    for operation in batch.operations.filter(finished_at=None):
        finish_if_done(operation)


@transaction.atomic
def finish_if_done(operation: Operation) -> None:
    if operation.items.filter(state__in=OPEN).exists():
        return
    if Operation.objects.filter(pk=operation.pk, finished_at=None).update(finished_at=timezone.now()):
        counts = {
            name: count for name, count in operation.outcomes.items() if count or name in ("done", "left")
        }
        outcome = {"operation": operation.pk, "action": operation.action, **counts}
        record(operation.actor, "batch.action_finished", str(operation.batch), after=outcome)


def _do(operation: Operation, item: OperationItem) -> None:
    row = OperationItem.objects.filter(pk=item.pk, state=ItemState.PENDING)
    try:
        plan = plan_promotion(load_adoption(item.adoption_id))  # slow, so outside the transaction
        with transaction.atomic():
            if row.select_for_update().first():  # else somebody has stopped it meanwhile
                _conclude(operation, item, plan)
    except Refused as refusal:
        leave(row, refusal.errors)
    except Exception as error:
        if is_database_away(error):
            raise  # it stays pending
        logger.exception("The %s of adoption %s crashed", operation.action, item.adoption_id)
        leave(row, [CRASHED])


def _conclude(operation: Operation, item: OperationItem, plan: PromotionPlan) -> None:
    if operation.action == Verb.PROMOTE:
        with editing(item.adoption_id, operation.actor) as edit:
            _require_still_wanted(operation, item)
            promotion.promote_locked(edit, edit.adoption.applier, plan, item.digest, operation.acknowledged)
    elif operation.action == Verb.APPROVE:
        with editing(item.adoption_id, operation.actor) as edit:
            approvals.approve_promotion_locked(edit, edit.adoption.applier, item.digest, plan)
    elif plan.errors:
        raise Refused(*plan.errors)
    else:
        changes, warnings = [asdict(c) for c in plan.changes], [w.as_dict() for w in plan.warnings]
        save_fields(item, digest=plan.digest, changes=changes, warnings=warnings)
    save_fields(item, state=ItemState.DONE)


def _require_still_wanted(operation: Operation, item: OperationItem) -> None:
    """What somebody has since decided about this one adoption counts for more than the batch's request."""
    since = Event.objects.filter(adoption_id=item.adoption_id, time__gte=operation.created_at)
    if event := since.filter(action__in=SECOND_THOUGHTS).first():
        raise Conflict(Problem("stopped", "", f"{event.actor} stopped this before its turn came."))
