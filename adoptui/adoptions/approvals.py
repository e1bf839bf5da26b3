"""The second person's part, for an adoption or a promotion."""

import hashlib
import json
from collections.abc import Mapping
from typing import Any
from uuid import UUID

from adoptui.adoptions.actions import check_direct, check_permitted, drop_promotion
from adoptui.adoptions.edits import allowance_of, as_now, audit, locked, make_due, move, update
from adoptui.adoptions.jobs.create import leave_to_git, yield_to
from adoptui.adoptions.models import Adoption, State
from adoptui.adoptions.preflight.conflicts import rivals_before_git
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import PromotionPlan, plan_promotion
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem
from adoptui.mechanisms import Diagnosis

ASK_AGAIN = "Reject it, and have it requested again."


def digest_of(adoption: Adoption) -> str:
    """Names the request that awaits approval. Empty if none does."""
    if not adoption.awaits_approval:
        return ""
    if adoption.pending_action:
        return promotion_digest(adoption.pk, adoption.pending_by, adoption.handover)
    return _digest("adoption", str(adoption.pk), adoption.requested_by, adoption.delivery, adoption.manifest)


def promotion_digest(adoption_id: UUID, requested_by: str, notes: Mapping[str, Any]) -> str:
    return _digest("promotion", str(adoption_id), requested_by, notes["digest"], notes.get("request"))


def why_not_decide(adoption: Adoption) -> str | None:
    return None if adoption.awaits_approval else "Nothing about this adoption awaits approval."


def why_not_approve(adoption: Adoption, name: str) -> str | None:
    if name == (adoption.pending_by or adoption.requested_by):
        return "Nobody approves their own request. Ask another operator."
    return None


def approve(
    *,
    adoption_id: UUID,
    actor: Actor,
    digest: str = "",
    plan: PromotionPlan | None = None,
    rivals: Mapping[UUID, Diagnosis] | None = None,
) -> Adoption:
    """A promotion is approved only with its `digest`, and while its plan is the one that was requested.

    `plan` and `rivals` ask the clusters, so a caller in a transaction brings them along.
    """
    asked = as_now(adoption_id)
    check_approval(asked, actor, digest)
    if asked.pending_action:
        check_direct(asked, actor, live=plan is None)
        plan = plan or plan_promotion(asked)  # slow, so outside the lock
    if rivals is None:
        rivals = rivals_before_git(Adoption.objects.filter(pk=adoption_id))
    with locked(adoption_id) as adoption:
        check_approval(adoption, actor, digest)
        if adoption.pending_action:
            promotion.require_plan(plan, adoption.handover["digest"], ASK_AGAIN)
            audit(adoption, actor, "promotion_approved", {}, {"digest": adoption.handover["digest"]})
            promotion.start(adoption)
            return adoption
        update(adoption, approved_by=actor.name)
        if rival := rivals.get(adoption.pk):
            yield_to(rival, adoption, actor, action="approved")
        elif adoption.by_git:
            leave_to_git(adoption, actor, action="approved")
        else:
            move(adoption, actor, State.QUEUED, action="approved")
            make_due(adoption)
    return adoption


def reject(*, adoption_id: UUID, actor: Actor, reason: str = "", digest: str = "") -> Adoption:
    with locked(adoption_id) as adoption:
        _check_decision(adoption, actor, digest)
        message = f"Rejected by {actor.name}" + (f": {reason}" if reason else ".")
        if adoption.pending_action:
            drop_promotion(adoption, actor, "promotion_rejected", message)
        else:
            rejection = Diagnosis("rejected", message, "Nothing was created. It can be requested again.")
            move(adoption, actor, State.CANCELLED, rejection, action="rejected")
    return adoption


def check_approval(adoption: Adoption, actor: Actor, digest: str) -> None:
    """All that can be judged without asking AWS or the cluster."""
    _check_decision(adoption, actor, digest)
    # A token acts under its user's name.
    if reason := why_not_approve(adoption, actor.name):
        raise Conflict(Problem("own_request", "", reason))
    if adoption.pending_action and not digest:
        raise _changed("A promotion awaits approval. Read its plan, and send approval.digest as digest.")
    if adoption.pending_action and "request" not in adoption.handover:
        raise _changed(f"It was requested before an upgrade that changed what a plan checks. {ASK_AGAIN}")


def _check_decision(adoption: Adoption, actor: Actor, digest: str) -> None:
    allowance_of(actor).require(adoption.cluster.name, adoption.namespace)
    if digest and digest != digest_of(adoption):
        raise _changed("The request that you read no longer awaits approval. Look at this adoption again.")
    check_permitted(adoption, actor, why_not_decide)


def _changed(message: str) -> Conflict:
    return Conflict(Problem("plan_changed", "digest", message))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
