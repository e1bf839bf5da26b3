"""Promoting a whole batch: one plan, made of each adoption's own, is read and then confirmed."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet

from adoptui.audit.actors import Actor
from adoptui.batches import steps
from adoptui.batches.models import Batch, ItemState, Operation, OperationItem, Verb, with_names
from adoptui.batches.reaching import request
from adoptui.batches.tally import WarningTally
from adoptui.core.problems import Conflict, Problem


@dataclass
class BatchPromotionPlan:
    operation: Operation

    @classmethod
    def latest(cls, batch: Batch) -> "BatchPromotionPlan | None":
        operation = batch.promotion_plan
        return cls(operation) if operation else None

    @property
    def is_ready(self) -> bool:
        return self.operation.finished_at is not None

    @property
    def items(self) -> QuerySet[OperationItem]:
        """Those that can be promoted."""
        return with_names(self.operation.items.filter(state=ItemState.DONE))

    @cached_property
    def digest(self) -> str:
        """Empty until it is ready."""
        if not self.is_ready:
            return ""
        return hashlib.sha256(
            " ".join(sorted(self.items.values_list("digest", flat=True))).encode()
        ).hexdigest()

    @cached_property
    def warnings(self) -> Counter[Problem]:
        tally = WarningTally(is_capped=steps.is_large(self.operation.total))
        for warnings in self.items.values_list("warnings", flat=True).iterator():
            for warning in warnings:
                tally.add(Problem(**warning))
        return tally.counts

    @property
    def warning_codes(self) -> list[str]:
        return list(dict.fromkeys(warning.code for warning in self.warnings))


def plan(*, batch_id: UUID, actor: Actor) -> Operation:
    """Has the plan made in the background. It changes no adoption."""
    return request(batch_id, actor, Verb.PLAN_PROMOTION)


def promote(*, batch_id: UUID, actor: Actor, digest: str, acknowledge: Collection[str] = ()) -> Operation:
    """Each adoption is planned again in its turn, and left if its plan is no longer the one that was read."""
    reviewed = BatchPromotionPlan.latest(Batch.objects.get(pk=batch_id))
    if reviewed is None or not reviewed.is_ready or reviewed.digest != digest:
        message = "This is not the digest of the batch's latest plan. Have a plan made, and read it."
        raise Conflict(Problem("plan_changed", "digest", message))
    if unread := [code for code in reviewed.warning_codes if code not in acknowledge]:
        warnings = {warning.code: warning for warning in reviewed.warnings if warning.code in unread}
        problem = Problem("unacknowledged", "acknowledge", f"Acknowledge: {', '.join(unread)}.")
        raise Conflict(problem, warnings=warnings.values())
    return request(
        batch_id,
        actor,
        Verb.PROMOTE,
        {"plan": reviewed.operation.pk},
        among=Q(pk__in=reviewed.operation.items.values("adoption")),
        digest=digest,
        acknowledged=reviewed.warning_codes,
    )
