"""Asking for a controller to be put in charge, or taken out of it. handover.py carries that out."""

import secrets
from collections.abc import Collection
from uuid import UUID

from adoptui.adoptions.actions import check_direct, check_permitted, drop_promotion, permitted
from adoptui.adoptions.edits import as_now, audit, update
from adoptui.adoptions.models import Action, Adoption, Mode, Step
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.plan import PromotionPlan, plan_promotion, why_not_promote
from adoptui.adoptions.status.evaluate import TRACKED
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem

STOPPED = "promotion_stopped"


def why_not_demote(adoption: Adoption) -> str | None:
    if adoption.pending_action == Action.DEMOTE:
        return "It is already being demoted."
    if adoption.state not in TRACKED:
        return f"This adoption is {adoption.state}."
    if adoption.mode != Mode.MANAGE and adoption.pending_action != Action.PROMOTE:
        return "Its controller only observes."
    return None


def why_not_refresh(adoption: Adoption) -> str | None:
    if adoption.mechanism == "crossplane":
        return "Crossplane observes afresh by itself, at each poll."
    if adoption.by_git:
        return "adoptui does not write this custom resource. Delete it, so that Git creates it again."
    return why_not_promote(adoption)


def promote(
    *,
    adoption_id: UUID,
    actor: Actor,
    digest: str,
    acknowledge: Collection[str] = (),
    plan: PromotionPlan | None = None,
) -> Adoption:
    """`plan` spares a caller that has just made the plan a second read of AWS and the cluster."""
    asked = as_now(adoption_id)
    check_direct(asked, actor, live=plan is None)
    check_permitted(asked, actor, why_not_promote)
    plan = require_plan(plan or plan_promotion(asked), digest, "Look at the plan again.")
    if unread := [warning for warning in plan.warnings if warning.code not in acknowledge]:
        codes = ", ".join(dict.fromkeys(warning.code for warning in unread))
        raise Conflict(Problem("unacknowledged", "acknowledge", f"Acknowledge: {codes}."), warnings=unread)
    with permitted(adoption_id, actor, why_not_promote) as adoption:
        _request(adoption, actor, Action.PROMOTE)
        if adoption.cluster.promotion_needs_approval:
            # The token tells this request from an earlier one whose plan looks the same.
            notes = {"digest": digest, "request": secrets.token_hex(8)}
            update(adoption, pending_step=Step.APPROVAL, handover=notes)
        else:
            start(adoption)
        confirmed = {
            "pending_action": adoption.pending_action,
            "pending_step": adoption.pending_step,
            "digest": digest,
            "acknowledged": plan.warning_codes,
            "fields": [change.field for change in plan.changes],  # never values: events cannot be deleted
        }
        audit(adoption, actor, "promotion_requested", {}, confirmed)
    return adoption


def demote(*, adoption_id: UUID, actor: Actor, live: bool = True) -> Adoption:
    """Also withdraws a pending promotion. It needs no approval, since it only takes rights away."""
    if not _is_only_promised(asked := as_now(adoption_id)):
        check_direct(asked, actor, live=live)
    with permitted(adoption_id, actor, why_not_demote) as adoption:
        if _is_only_promised(adoption):
            drop_promotion(adoption, actor, "promotion_cancelled", "It was demoted before the handover.")
        else:
            take_back(adoption, actor)
    return adoption


def take_back(adoption: Adoption, actor: Actor) -> None:
    _request(adoption, actor, Action.DEMOTE)
    pending.enter(adoption, Step.TAKE_BACK, adoption.control.observing() if adoption.by_git else None)
    audit(adoption, actor, "demotion_requested", {}, {"pending_action": Action.DEMOTE})


def refresh(*, adoption_id: UUID, actor: Actor) -> Adoption:
    """Have ACK fill an observe-only spec again, with what AWS has today."""
    check_direct(as_now(adoption_id), actor, live=True)
    with permitted(adoption_id, actor, why_not_refresh) as adoption:
        _request(adoption, actor, Action.REFRESH)
        pending.enter(adoption, Step.OBSERVE)
        audit(adoption, actor, "refresh_requested", {}, {"pending_action": Action.REFRESH})
    return adoption


def require_plan(plan: PromotionPlan | None, digest: str, fix: str) -> PromotionPlan:
    if plan and plan.errors:
        raise Conflict(*plan.errors, warnings=plan.warnings)
    if plan is None or plan.digest != digest:
        raise Conflict(
            Problem("plan_changed", "digest", f"The plan is not the one that was confirmed. {fix}")
        )
    return plan


def start(adoption: Adoption) -> None:
    if adoption.by_git and adoption.control.controller == "ack":
        pending.enter(adoption, Step.REMOVE, stale_uid=adoption.crs[-1].uid)
    else:
        pending.enter(adoption, Step.OBSERVE)


def _is_only_promised(adoption: Adoption) -> bool:
    """Whether a promotion is pending of which nothing can have reached the controller's rights."""
    return adoption.pending_action == Action.PROMOTE and adoption.pending_step != Step.HAND_OVER


def _request(adoption: Adoption, actor: Actor, action: Action) -> None:
    standing = [warning for warning in adoption.warnings if warning["code"] != STOPPED]
    update(adoption, pending_action=action, pending_by=actor.name, warnings=standing)
