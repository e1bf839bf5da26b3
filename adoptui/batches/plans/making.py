"""Makes a plan: at once if it is small, and by its job if not."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.batches import steps
from adoptui.batches.models import Batch, BatchPlan, PlanSelection
from adoptui.batches.plans.checking import Checker
from adoptui.batches.plans.extent import Extent, extent_of
from adoptui.batches.plans.recording import Recorder
from adoptui.batches.request import MAX_RESOURCES, BatchRequest
from adoptui.batches.selection import Choice, Selection
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import save_fields
from adoptui.jobs.app import WORK_OUT_PLAN, wake

KEPT = timedelta(days=1)
MAX_KEPT = 20  # of each user's finished plans
SLICE = 5000  # resources for which the clusters are asked about other owners at once
DEPENDENCIES_UNKNOWN = Problem(
    "dependencies_unknown",
    "include_dependencies",
    "Not all settings have been read, so dependencies may be missing. Scan with every resource's settings.",
)


class TooLarge(Exception):
    """To be worked out while somebody waits."""


def plan_batch(
    selection: Selection, request: BatchRequest, *, actor: Actor, form_key: str = "", wait: bool = False
) -> BatchPlan:
    """A large plan is not ready when this returns, unless the caller is a job and can `wait`."""
    choices, expires_at = selection.choices, timezone.now() + KEPT
    plan = BatchPlan.objects.create(
        requested_by=actor.name,
        request_id=actor.request_id,
        stated=asdict(request),
        source=selection.source,
        form_key=form_key,
        size=len(choices),
        expires_at=expires_at,
        due_at=expires_at,
    )
    oldest = kept_for(actor).exclude(ready_at=None).values_list("pk", flat=True)[MAX_KEPT:]
    discard(BatchPlan.objects.filter(pk__in=list(oldest)))
    try:
        work_out(plan, choices)
    except TooLarge:
        save_fields(plan, is_large=True)
        (work_out if wait else _leave_to_job)(plan, choices)
    return plan


def kept_for(actor: Actor) -> QuerySet[BatchPlan]:
    """Those that the user can still read."""
    return _unstarted(BatchPlan.objects.filter(requested_by=actor.name, expires_at__gt=timezone.now()))


def discard(plans: QuerySet[BatchPlan]) -> None:
    """Their jobs stop working them out, and delete them."""
    now = timezone.now()
    _unstarted(plans).update(expires_at=now, due_at=now)


def work_out(plan: BatchPlan, choices: Sequence[Choice]) -> None:
    """Raises TooLarge before it writes anything, or Superseded."""
    checker, recorder = Checker(plan.request, plan.actor), Recorder(plan)
    try:
        _require_sound(checker, len(choices))
        _require_size(plan, len(choices))
        extent = extent_of(choices, plan.request, checker.destination)
        _require_size(plan, max(extent.size, len(extent.links)))
        plan.size = extent.size
        _check(extent, checker, recorder)
    except Refused as refusal:
        recorder.finish(refusal.errors)
    else:
        recorder.finish([])


def _leave_to_job(plan: BatchPlan, choices: Sequence[Choice]) -> None:
    stored = [choice.as_json() for choice in choices]
    with transaction.atomic():
        PlanSelection.objects.create(plan=plan, choices=stored)
        save_fields(plan, due_at=timezone.now())
        wake(WORK_OUT_PLAN, plan.pk)


def _check(extent: Extent, checker: Checker, recorder: Recorder) -> None:
    """Raises Refused."""
    recorder.link(extent.links)
    if extent.unread:
        recorder.warnings.add(DEPENDENCIES_UNKNOWN, extent.unread)
    lacking: set[Problem] = set()
    for choices in extent.slices(SLICE):
        for entry in checker.entries(choices):
            recorder.add(entry)
            lacking.update(e for e in entry.errors if (e.code, e.field) == ("required", "namespace"))
    if lacking and not checker.mechanisms:  # so no kind among them is cluster-scoped
        raise Refused(*lacking)


def _require_sound(checker: Checker, size: int) -> None:
    errors = checker.destination_errors()
    if size > MAX_RESOURCES:
        message = f"A batch takes at most {MAX_RESOURCES:,} resources. Split these {size:,}."
        errors.append(Problem("too_large", "resources", message))
    if not size:
        errors.append(Problem("not_found", "resources", "Nothing is selected. Choose a resource."))
    if errors:
        raise Refused(*errors)


def _require_size(plan: BatchPlan, size: int) -> None:
    if steps.is_large(size) and not plan.is_large:
        raise TooLarge


def _unstarted(plans: QuerySet[BatchPlan]) -> QuerySet[BatchPlan]:
    return plans.exclude(pk__in=Batch.objects.exclude(plan=None).values("plan"))
