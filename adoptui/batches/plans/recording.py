"""Stores a plan as it is worked out, so that no more than a step of it is in memory."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.batches import steps
from adoptui.batches.models import BatchPlan, PlanEntry, PlanLink
from adoptui.batches.tally import WarningTally
from adoptui.core.problems import Problem
from adoptui.core.rows import chunks
from adoptui.jobs.lanes import stopping


class Superseded(Exception):
    """The plan was discarded, another worker has taken it over, or this one is stopping."""


class Recorder:
    def __init__(self, plan: BatchPlan) -> None:
        self._plan, request = plan, plan.request
        self._unsaved: list[PlanEntry] = []
        self._digest = hashlib.sha256(f"{request.cluster} {request.delivery or DEFAULT_DELIVERY}".encode())
        self.warnings = WarningTally(is_capped=plan.is_large)
        plan.item_count = plan.skipped_count = 0

    def add(self, entry: PlanEntry) -> None:
        entry.plan = self._plan
        if entry.errors:
            entry.outcome = PlanEntry.SKIPPED
            self._plan.skipped_count += 1
        else:
            entry.outcome = PlanEntry.ITEM
            self._plan.item_count += 1
            reviewed = [entry.resource_id, entry.reviewed_manifest, [w.code for w in entry.warnings]]
            self._digest.update(json.dumps(reviewed, sort_keys=True).encode())
            for warning in entry.all_warnings:
                self.warnings.add(warning)
        self._unsaved.append(entry)
        if len(self._unsaved) >= steps.STEP:
            self._save()

    def link(self, links: Sequence[PlanLink]) -> None:
        for chunk in chunks(links):
            self._save(chunk)

    def finish(self, errors: Sequence[Problem]) -> None:
        self._save()
        plan = self._plan
        plan.dependencies.filter(resource__in=plan.skipped.values("resource")).delete()
        counted = [warning.as_dict() | {"count": count} for warning, count in self.warnings.counts.items()]
        outcome = {"errors": list(errors), "digest": self._digest.hexdigest(), "counted_warnings": counted}
        update_held(plan, ready_at=timezone.now(), **outcome)

    @transaction.atomic
    def _save(self, links: Sequence[PlanLink] = ()) -> None:
        plan = self._plan
        update_held(plan, size=plan.size, item_count=plan.item_count, skipped_count=plan.skipped_count)
        for link in links:
            link.plan = plan
        PlanLink.objects.bulk_create(links)
        PlanEntry.objects.bulk_create(self._unsaved)
        self._unsaved = []


def update_held(plan: BatchPlan, **values: Any) -> None:
    """Raises Superseded."""
    held = BatchPlan.objects.filter(pk=plan.pk, lease_token=plan.lease_token, expires_at=plan.expires_at)
    if (plan.lease_token and stopping.is_set()) or not held.update(**values):
        raise Superseded
    for name, value in values.items():
        setattr(plan, name, value)
