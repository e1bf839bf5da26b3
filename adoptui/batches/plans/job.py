"""A plan's job. Planning changes nothing else, so after a crash it starts over."""

import logging
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.batches import progress
from adoptui.batches.models import Batch, BatchPlan, PlanSelection
from adoptui.batches.plans.making import KEPT, work_out
from adoptui.batches.plans.recording import Superseded, update_held
from adoptui.batches.selection import Choice
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Problem
from adoptui.core.rows import let_others_write
from adoptui.jobs.leases import MAX_ATTEMPTS, claim

DELETED_AT_ONCE = 5000
CRASHED = Problem(
    "internal_error", "", "The job for this plan crashed. Look for its id in adoptui's log, and try again."
)

logger = logging.getLogger(__name__)


def advance(plan_id: UUID | str) -> None:
    with claim(BatchPlan.objects.all(), plan_id) as plan, suppress(Superseded):
        if plan is None:
            return
        batches = Batch.objects.filter(plan=plan).values_list("pk", flat=True)
        if plan.expires_at <= timezone.now():
            if not batches.exists():
                _empty(plan)
                plan.delete()
                return
            update_held(plan, expires_at=timezone.now() + KEPT)
        if not plan.is_ready:
            _attempt(plan)
        with transaction.atomic():
            update_held(plan, due_at=plan.expires_at, attempts=0)
            for batch_id in batches:
                progress.make_due(batch_id)


def _attempt(plan: BatchPlan) -> None:
    if plan.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _fail(plan)
        return
    try:
        _empty(plan)
        work_out(plan, _choices(plan))
    except Exception as error:
        if isinstance(error, Superseded) or is_database_away(error):
            raise
        logger.exception("The job for plan %s crashed", plan.pk)
        _fail(plan)


def _choices(plan: BatchPlan) -> list[Choice]:
    """Not through `plan.selection`, which would keep their JSON in memory."""
    return [Choice.from_json(stored) for stored in PlanSelection.objects.get(plan=plan.pk).choices]


def _fail(plan: BatchPlan) -> None:
    update_held(plan, ready_at=timezone.now(), errors=[CRASHED])


def _empty(plan: BatchPlan) -> None:
    tables: list[QuerySet[Any]] = [plan.entries.order_by(), plan.links.order_by()]
    for rows in tables:
        while ids := list(rows.values_list("pk", flat=True)[:DELETED_AT_ONCE]):
            with transaction.atomic():
                update_held(plan, item_count=0, skipped_count=0)
                rows.model.objects.filter(pk__in=ids).delete()
            let_others_write()
