"""What awaits approval in a batch, and the digest that names it."""

import hashlib
import json
from dataclasses import dataclass
from uuid import UUID

from adoptui.adoptions.approvals import digest_of
from adoptui.adoptions.promotion.pending import operation_of
from adoptui.adoptions.states import State, Step
from adoptui.batches.models import Batch, ItemState, Verb
from adoptui.core.problems import Conflict, Problem


@dataclass(frozen=True)
class BatchApproval:
    batch_id: UUID
    adoptions: int  # none of them can change or join later, so their number tells which they are
    promotions: dict[UUID, str]  # each one's own digest
    shown: frozenset[UUID]  # the promotions that the batch's latest plan shows as they were requested

    @classmethod
    def of(cls, batch: Batch) -> "BatchApproval":
        waiting = batch.adoptions.filter(pending_step=Step.APPROVAL)
        requests = list(
            waiting.only("state", "pending_action", "pending_step", "pending_by", "pending_details")
        )
        planned = _planned(batch) if requests else {}
        return cls(
            batch.pk,
            batch.adoptions.filter(state=State.AWAITING_APPROVAL).count(),
            {adoption.pk: digest_of(adoption) for adoption in requests},
            frozenset(a.pk for a in requests if planned.get(a.pk) == operation_of(a).digest),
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
    plan = batch.operations.filter(action=Verb.PLAN_PROMOTION).first()
    return dict(plan.items.filter(state=ItemState.DONE).values_list("adoption", "digest")) if plan else {}
