"""Turns a plan's entries into a batch's adoptions. Each step deletes the entries that it took."""

from collections.abc import Sequence
from datetime import datetime

from django.db import IntegrityError, transaction

from adoptui.access.limits import Permissions
from adoptui.adoptions.diagnoses import AWAITING_TURN
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.offer import Offer
from adoptui.adoptions.preflight.plan import Plan
from adoptui.adoptions.states import ENDED, State
from adoptui.adoptions.submit import fill, insert, lost_race
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.batches import progress, steps
from adoptui.batches.models import Batch, BatchPlan, PlanEntry, SkippedItem
from adoptui.batches.plans.making import discard
from adoptui.core.problems import Problem
from adoptui.core.rows import save_fields
from adoptui.inventory.models import Resource
from adoptui.inventory.resolve import Resolved
from adoptui.mechanisms import ApiKind, Destination
from adoptui.owners.checks import WILL_NOT_ADOPT

PLAN_CHANGED = Problem(
    "plan_changed",
    "digest",
    "The plan is not the one that was reviewed, so nothing was adopted. Review it again.",
)
GONE = Problem("not_found", "resource", "It has left the inventory since it was planned.")
MARKED = Problem(WILL_NOT_ADOPT, "resource", 'It has been marked "will not adopt" since it was planned.')
ENDED_SINCE = Problem(
    "released", "resource", "Somebody released or cancelled its adoption after this batch was requested."
)


def objections(plan: BatchPlan, digest: str) -> list[Problem]:
    """Why no batch can be made of it, as far as it is worked out."""
    is_changed = plan.is_ready and digest and digest != plan.digest
    return plan.errors or ([PLAN_CHANGED] if is_changed else [])


@transaction.atomic
def step(batch: Batch) -> bool:
    """For the batch's job. False while the plan is not ready."""
    if (plan := locked_plan(batch)) is None:
        return True
    if not plan.is_ready:
        return False
    if errors := objections(plan, plan.reviewed_digest):
        give_up(batch, Actor.system("worker"), *errors)
    elif not take(batch, plan):
        with progress.locked(batch.pk) as current:
            detach(current, plan)
            outcome = {"total": current.total, "skipped": current.skipped_count}
            record(Actor.system("worker"), "batch.accepted", str(current), after=outcome)
    return True


def take(batch: Batch, plan: BatchPlan) -> bool:
    """One step, in the caller's transaction. False if there was nothing left."""
    entries = list(
        plan.skipped[: steps.STEP] or plan.items.prefetch_related("resource__account")[: steps.STEP]
    )
    if not entries:
        return False
    if entries[0].outcome == PlanEntry.ITEM:
        _adopt(batch, plan, entries)
    skipped = [entry for entry in entries if entry.errors]
    SkippedItem.objects.bulk_create(_skipped(batch, entry) for entry in skipped)
    PlanEntry.objects.filter(pk__in=[entry.pk for entry in entries]).delete()
    save_fields(plan, taken=plan.taken + len(entries))
    skipped_count = batch.skipped_count + len(skipped)
    save_fields(batch, total=plan.size - skipped_count, skipped_count=skipped_count)
    return True


def detach(batch: Batch, plan: BatchPlan) -> None:
    save_fields(batch, plan=None)
    discard(BatchPlan.objects.filter(pk=plan.pk))


@transaction.atomic
def give_up(batch: Batch, actor: Actor, *causes: Problem) -> None:
    """Accepts no more of the batch."""
    if (plan := locked_plan(batch)) is None:
        return
    accepted = batch.adoptions.count()
    save_fields(batch, total=accepted, errors=list(causes))
    detach(batch, plan)
    outcome = {"total": accepted, "left": plan.size - plan.taken, "message": causes[0].message}
    record(actor, "batch.not_accepted", str(batch), after=outcome)
    progress.make_due(batch.pk)


def locked_plan(batch: Batch) -> BatchPlan | None:
    """None, if the batch is no longer being accepted."""
    if batch.plan_id is None:
        return None
    plan = BatchPlan.objects.select_for_update(no_key=True).filter(pk=batch.plan_id).first()
    batch.refresh_from_db()
    return plan if batch.plan_id else None


def _adopt(batch: Batch, plan: BatchPlan, entries: Sequence[PlanEntry]) -> None:
    """Those that can no longer be adopted get `errors`."""
    permissions = Permissions.of(plan.actor)
    ended = _ended_since(batch.created_at, [entry.resource for entry in entries if entry.resource])
    adoptions = {}
    for position, entry in enumerate(entries, plan.taken):
        if (row := entry.resource) is None or row.gone_at:
            entry.errors = [GONE]
        elif row.will_not_adopt:
            entry.errors = [MARKED]
        elif row.fingerprint in ended:
            entry.errors = [ENDED_SINCE]
        elif barred := permissions.errors(batch.cluster.name, entry.destination["namespace"]):
            entry.errors = barred
        else:
            adoptions[entry] = _adoption(batch, position, entry, row)
    _insert(list(adoptions.items()), plan.actor)
    if plan.is_large:  # an adoption's age tells its job whether to look for other owners again
        Adoption.objects.filter(pk__in=[a.pk for a in adoptions.values()]).update(created_at=plan.created_at)


def _ended_since(time: datetime, rows: Sequence[Resource]) -> set[str]:
    earlier = Adoption.objects.filter(fingerprint__in=[row.fingerprint for row in rows]).order_by()
    facts = earlier.values_list("fingerprint", "state", "state_since")
    return {fingerprint for fingerprint, state, since in facts if state in ENDED and since > time}


def _insert(pairs: Sequence[tuple[PlanEntry, Adoption]], actor: Actor) -> None:
    """Finds, by halving, those that another request took since they were planned."""
    try:
        with transaction.atomic():
            insert([adoption for _, adoption in pairs], actor)
    except IntegrityError:
        if half := len(pairs) // 2:
            _insert(pairs[:half], actor)
            _insert(pairs[half:], actor)
        else:
            [(entry, adoption)] = pairs
            entry.errors = lost_race(adoption, adoption.resource.as_aws())


def _adoption(batch: Batch, position: int, entry: PlanEntry, row: Resource) -> Adoption:
    adoption = Adoption(
        id=entry.adoption_id,
        resource=row,
        requested_by=batch.requested_by,
        delivery=batch.delivery,
        batch_id=batch.pk,
        batch_position=position,
    )
    checked = Plan(
        warnings=entry.warnings,
        resolved=Resolved(row.account, row.as_aws(), [], row),
        cluster=batch.cluster,
        offer=Offer(entry.adapter, [ApiKind(**kind) for kind in entry.kinds], None),
        destination=Destination(**entry.destination),
        manifest=entry.manifest,
    )
    fill(adoption, checked)
    if adoption.state == State.QUEUED:
        adoption.due_at, adoption.diagnosis = None, vars(AWAITING_TURN)
    return adoption


def _skipped(batch: Batch, entry: PlanEntry) -> SkippedItem:
    return SkippedItem(
        batch=batch,
        resource=entry.resource_id,
        row=entry.row or None,
        type=entry.type,
        name=entry.name,
        errors=[error.as_dict() for error in entry.errors],
    )
