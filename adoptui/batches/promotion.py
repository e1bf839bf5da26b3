"""Promoting a whole batch: one plan, made of each adoption's own, is read and then confirmed."""

import hashlib
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Q, QuerySet

from adoptui.adoptions.actions import require_allowed
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.plan import why_not_promote
from adoptui.adoptions.states import Step
from adoptui.audit.actors import Actor
from adoptui.batches.actions import run
from adoptui.batches.models import Batch, ItemState, Operation, OperationItem, Verb, with_names
from adoptui.core.problems import Conflict, Problem


@dataclass
class BatchPromotionPlan:
    operation: Operation

    @classmethod
    def latest(cls, batch: Batch) -> "BatchPromotionPlan | None":
        operation = batch.operations.filter(action=Verb.PLAN_PROMOTION).first()
        return cls(operation) if operation else None

    @property
    def is_ready(self) -> bool:
        return self.operation.finished_at is not None

    @property
    def items(self) -> QuerySet[OperationItem]:
        """Those that can be promoted."""
        return with_names(self.operation.items.filter(state=ItemState.DONE))

    @cached_property
    def digests(self) -> dict[UUID, str]:
        return dict(self.items.values_list("adoption", "digest"))

    @property
    def digest(self) -> str:
        """Empty until it is ready."""
        if not self.is_ready:
            return ""
        return hashlib.sha256(" ".join(sorted(self.digests.values())).encode()).hexdigest()

    @cached_property
    def warnings(self) -> Counter[Problem]:
        lists = self.items.values_list("warnings", flat=True)
        return Counter(Problem(**warning) for warnings in lists for warning in warnings)

    @property
    def warning_codes(self) -> list[str]:
        return list(dict.fromkeys(warning.code for warning in self.warnings))


def plan(*, batch_id: UUID, actor: Actor) -> Operation:
    """Has the plan made in the background. It changes no adoption."""

    def act(edit: Edit) -> OperationItem:
        require_allowed(edit, _why_not_plan, edit.adoption.applier)
        return OperationItem(adoption_id=edit.adoption.pk)

    return run(batch_id, actor, Verb.PLAN_PROMOTION, act)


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
    planned = reviewed.operation.items
    unfit = dict(planned.filter(state=ItemState.LEFT).values_list("adoption", "errors"))

    def act(edit: Edit) -> OperationItem:
        adoption = edit.adoption
        if errors := unfit.get(adoption.pk):
            raise Conflict(*(Problem(**error) for error in errors))
        require_allowed(edit, why_not_promote, adoption.applier)
        return OperationItem(adoption_id=adoption.pk, digest=reviewed.digests[adoption.pk])

    among = Q(pk__in=planned.values("adoption"))
    return run(batch_id, actor, Verb.PROMOTE, act, among, digest=digest, acknowledged=reviewed.warning_codes)


def _why_not_plan(adoption: Adoption) -> str | None:
    return None if adoption.pending_step == Step.APPROVAL else why_not_promote(adoption)
