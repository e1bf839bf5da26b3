"""The second person's part, for an adoption or a promotion."""

import hashlib
import json
from uuid import UUID

from adoptui.adoptions.actions import drop_promotion, live_applier, require_allowed
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.jobs.create import fail_on_conflict, wait_for_delivery
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.conflicts import conflicts_at_approval
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.plan import PromotionPlan, plan_promotion
from adoptui.adoptions.promotion.services import require_plan
from adoptui.adoptions.states import State
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem
from adoptui.mechanisms import Diagnosis

ASK_AGAIN = "Reject it, and have it requested again."


def digest_of(adoption: Adoption) -> str:
    """Names the request that awaits approval. Empty if none does."""
    if not adoption.awaits_approval:
        return ""
    if asked := adoption.pending:
        return _digest("promotion", str(adoption.pk), asked.requested_by, asked.digest, asked.request)
    return _digest("adoption", str(adoption.pk), adoption.requested_by, adoption.delivery, adoption.manifest)


def why_not_decide(adoption: Adoption) -> str | None:
    return None if adoption.awaits_approval else "Nothing about this adoption awaits approval."


def why_not_approve(adoption: Adoption, name: str) -> str | None:
    if name == (adoption.pending_by or adoption.requested_by):
        return "Nobody approves their own request. Ask another operator."
    return None


def approve(*, adoption_id: UUID, actor: Actor, digest: str = "") -> Adoption:
    """A promotion is approved only with its `digest`, and while its plan is the one that was requested."""
    with editing(adoption_id, actor) as edit:
        require_approvable(edit, digest)
    asked = edit.adoption
    # What follows asks AWS and the clusters, so the lock is taken again afterwards.
    if asked.pending:
        applier, plan = live_applier(asked, actor), plan_promotion(asked)
        with editing(adoption_id, actor) as edit:
            approve_promotion_locked(edit, applier, digest, plan)
    else:
        conflicts = conflicts_at_approval(Adoption.objects.filter(pk=adoption_id))
        with editing(adoption_id, actor) as edit:
            approve_adoption_locked(edit, digest_of(asked), conflicts.get(asked.pk))
    return edit.adoption


def approve_adoption_locked(edit: Edit, digest: str, conflict: Diagnosis | None) -> None:
    require_approvable(edit, digest)
    edit.update(approved_by=edit.actor.name)
    if conflict:
        fail_on_conflict(edit, conflict, action="approved")
    elif wait := delivery_of(edit.adoption).first_wait(edit.adoption):
        wait_for_delivery(edit, wait, action="approved")
    else:
        edit.move(State.QUEUED, action="approved")
        edit.schedule()


def approve_promotion_locked(edit: Edit, applier: str, digest: str, plan: PromotionPlan) -> None:
    require_approvable(edit, digest, applier)
    require_plan(plan, pending.operation_of(edit.adoption).digest, ASK_AGAIN)
    edit.audit("promotion_approved", {}, {"digest": plan.digest})
    pending.note(edit, approved_by=edit.actor.name)
    pending.begin_promotion(edit)


def reject(*, adoption_id: UUID, actor: Actor, reason: str = "", digest: str = "") -> Adoption:
    with editing(adoption_id, actor) as edit:
        reject_locked(edit, reason, digest)
    return edit.adoption


def reject_locked(edit: Edit, reason: str, digest: str) -> None:
    _require_as_read(edit, digest)
    message = f"Rejected by {edit.actor.name}" + (f": {reason}" if reason else ".")
    if edit.adoption.pending:
        drop_promotion(edit, "promotion_rejected", message)
    else:
        rejection = Diagnosis("rejected", message, "Nothing was created. It can be requested again.")
        edit.move(State.CANCELLED, rejection, action="rejected")


def require_approvable(edit: Edit, digest: str, applier: str = "") -> None:
    """All that can be judged without asking AWS or the cluster."""
    _require_as_read(edit, digest, applier)
    # A token acts under its user's name.
    if reason := why_not_approve(edit.adoption, edit.actor.name):
        raise Conflict(Problem("own_request", "", reason))
    promotion = edit.adoption.pending
    if promotion and not digest:
        raise _changed("A promotion awaits approval. Read its plan, and send approval.digest as digest.")
    if promotion and not promotion.request:
        raise _changed(f"It was requested before an upgrade that changed what a plan checks. {ASK_AGAIN}")


def _require_as_read(edit: Edit, digest: str, applier: str = "") -> None:
    edit.require_permission()
    if digest and digest != digest_of(edit.adoption):
        raise _changed("The request that you read no longer awaits approval. Look at this adoption again.")
    require_allowed(edit, why_not_decide, applier)


def _changed(message: str) -> Conflict:
    return Conflict(Problem("plan_changed", "digest", message))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
