"""What awaits approval in a batch, and the digest that names it."""

import hashlib
import json
from dataclasses import dataclass
from uuid import UUID

from adoptui.adoptions.approvals import digest_of
from adoptui.adoptions.promotion.pending import operation_of
from adoptui.adoptions.states import State, Step
from adoptui.batches.models import Batch, ItemState
from adoptui.core.problems import Conflict, Problem


@dataclass(frozen=True)
class BatchApproval:
    batch_id: UUID
    adoptions: int  # once it is accepted none can change or join, so their number tells which they are
    promotions: dict[UUID, str]  # each one's own digest
    shown: frozenset[UUID]  # the promotions that the batch's latest plan shows as they were requested

    @classmethod
    def of(cls, batch: Batch) -> "BatchApproval":
        waiting = batch.adoptions.filter(pending_step=Step.APPROVAL)
        columns = ("state", "pending_action", "pending_step", "pending_by", "pending_details")
        requests = {a.pk: (digest_of(a), operation_of(a).digest) for a in waiting.only(*columns).iterator()}
        planned = _planned(batch) if requests else {}
        return cls(
            batch.pk,
            0 if batch.plan_id else batch.adoptions.filter(state=State.AWAITING_APPROVAL).count(),
            {pk: own for pk, (own, _) in requests.items()},
            frozenset(pk for pk, (_, of_plan) in requests.items() if planned.get(pk) == of_plan),
        )

    def __bool__(self) -> bool:
        return bool(self.adoptions or self.promotions)

    @property
    def unshown(self) -> int:
        return len(self.promotions) - len(self.shown)

    @property
    def digest(self) -> str:
        promotions = sorted((digest, pk in self.shown) for pk, digest in self.promotions.items())
        return hashlib.sha256(
            json.dumps([str(self.batch_id), self.adoptions, promotions]).encode()
        ).hexdigest()

    def require(self, digest: str) -> None:
        if digest and digest != self.digest:
            message = "What awaits approval in this batch has changed since you read it. Read it again."
            raise Conflict(Problem("plan_changed", "digest", message))


def _planned(batch: Batch) -> dict[UUID, str]:
    plan = batch.promotion_plan
    return dict(plan.items.filter(state=ItemState.DONE).values_list("adoption", "digest")) if plan else {}
