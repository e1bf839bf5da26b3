"""A plan's job. Planning changes nothing else, so after a crash it starts over."""

import logging
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from adoptui.batches import progress, steps
from adoptui.batches.models import Batch, BatchPlan
from adoptui.batches.plans.making import KEPT, work_out
from adoptui.batches.plans.recording import Superseded, as_held
from adoptui.batches.selection import Choice
from adoptui.core.outages import is_database_away
from adoptui.core.problems import Problem
from adoptui.jobs.leases import MAX_ATTEMPTS, claim

DELETED_AT_ONCE = 5000
CRASHED = Problem(
    "internal_error", "", "The job for this plan crashed. Look for its id in adoptui's log, and try again."
)

logger = logging.getLogger(__name__)


def advance(plan_id: UUID | str) -> None:
    with claim(BatchPlan.objects.all(), plan_id) as plan:
        if plan is None:
            return
        started = Batch.objects.filter(plan=plan)
        if plan.expires_at <= timezone.now():
            if not started.exists():
                _empty(plan)
                plan.delete()
                return
            # Only if it was not discarded meanwhile.
            as_held(plan).update(expires_at=timezone.now() + KEPT)
            plan.refresh_from_db()
        if not plan.is_ready:
            _attempt(plan)
        with transaction.atomic():
            BatchPlan.objects.filter(pk=plan.pk).update(due_at=F("expires_at"), attempts=0)
            for batch_id in started.values_list("pk", flat=True):
                progress.make_due(batch_id)


def _attempt(plan: BatchPlan) -> None:
    if plan.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _fail(plan)
        return
    try:
        with suppress(Superseded):
            _empty(plan)
            work_out(plan, [Choice.from_json(stored) for stored in plan.selection.choices])
    except Exception as error:
        if is_database_away(error):
            raise
        logger.exception("The job for plan %s crashed", plan.pk)
        _fail(plan)


def _fail(plan: BatchPlan) -> None:
    as_held(plan).update(ready_at=timezone.now(), errors=[CRASHED])


def _empty(plan: BatchPlan) -> None:
    tables: list[QuerySet[Any]] = [plan.entries.order_by(), plan.links.order_by()]
    for rows in tables:
        while rows.model.objects.filter(pk__in=rows.values("pk")[:DELETED_AT_ONCE]).delete()[0]:
            steps.give_way()
