"""The door through which every batch enters: `plan_batch`, then `start_batch` with that plan."""

from collections.abc import Sequence

from django.db import transaction

from adoptui.access.limits import FORBIDDEN
from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import accepting, progress
from adoptui.batches.models import Batch, BatchPlan
from adoptui.batches.plans.checking import Checker
from adoptui.batches.plans.making import kept_for, plan_batch
from adoptui.batches.progress import halted
from adoptui.batches.request import BatchRequest
from adoptui.batches.selection import Selection
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused, counted

__all__ = ["BatchPlan", "BatchRequest", "Selection", "halted", "plan_batch", "start_batch"]


def destination_errors(request: BatchRequest, *, actor: Actor) -> list[Problem]:
    return Checker(request, actor).destination_errors()


def refuse_for(errors: Sequence[Problem]) -> None:
    if accepting.PLAN_CHANGED in errors:
        raise Conflict(*errors)
    if errors:
        raise (Forbidden if any(error.code == FORBIDDEN for error in errors) else Refused)(*errors)


@transaction.atomic
def start_batch(plan: BatchPlan, *, digest: str = "") -> Batch:
    """`digest` is that of the plan that was reviewed, if one was. Raises Refused.

    The batch's job accepts a large one, once its plan is ready.
    """
    refuse_for(accepting.objections(plan, digest))
    request = plan.request
    if not kept_for(plan.actor).filter(pk=plan.pk).update(reviewed_digest=digest):
        raise Conflict(accepting.PLAN_CHANGED)  # it was started or discarded
    batch = Batch.objects.create(
        plan=plan,
        cluster=Cluster.named(request.cluster),
        source=plan.source or counted(plan.size, "selected resource"),
        namespace=request.namespace,
        mechanism=request.mechanism,
        delivery=request.delivery or DEFAULT_DELIVERY,
        max_in_flight=request.max_in_flight,
        pause_after_failures=request.pause_after_failures,
        total=plan.size,
        skipped_count=0,
        requested_by=plan.requested_by,
    )
    if plan.is_large:
        progress.make_due(batch.pk)
    else:
        while accepting.take(batch, plan):
            pass
        accepting.detach(batch, plan)
    facts = {"source": batch.source, "total": batch.total, "skipped": batch.skipped_count}
    stated = {name: value for name, value in plan.stated.items() if value not in ("", {}, (), [])}
    record(plan.actor, "batch.requested", str(batch), after=facts | stated | {"digest": digest or None})
    progress.restate(batch, plan.actor)
    return batch
