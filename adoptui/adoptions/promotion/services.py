"""Asking for a promotion, a demotion or a refresh. steps.py carries them out."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from adoptui.adoptions.actions import carry_out, drop_promotion, live_applier, require_allowed
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.plan import PromotionPlan, plan_promotion, why_not_promote
from adoptui.adoptions.queries import load_adoption
from adoptui.adoptions.states import TRACKED, Action, Mode, PendingOperation, Step
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem
from adoptui.manifests.files import Change

STOPPED = "promotion_stopped"


def why_not_demote(adoption: Adoption) -> str | None:
    if adoption.pending_action == Action.DEMOTE and not pending.operation_of(adoption).resumes:
        return "It is already being demoted."
    if adoption.state not in TRACKED:
        return f"This adoption is {adoption.state}."
    seen = adoption.crs[-1].observation
    is_unguarded = seen is not None and not seen.guarded  # as after a restore from before its promotion
    if adoption.mode != Mode.MANAGE and adoption.pending_action != Action.PROMOTE and not is_unguarded:
        return "Its controller only observes."
    return None


def why_not_refresh(adoption: Adoption) -> str | None:
    if adoption.control.observes_by_itself:
        return f"{adoption.adapter.title} reads AWS again by itself, at each poll."
    if not delivery_of(adoption).can_wake(adoption):
        return "adoptui does not write this custom resource. Delete it, so that Git creates it again."
    return why_not_promote(adoption)


def promote(*, adoption_id: UUID, actor: Actor, digest: str, acknowledge: Collection[str] = ()) -> Adoption:
    asked = load_adoption(adoption_id)
    applier, plan = live_applier(asked, actor), plan_promotion(asked)  # slow, so outside the lock
    with editing(adoption_id, actor) as edit:
        promote_locked(edit, applier, plan, digest, acknowledge)
    return edit.adoption


def promote_locked(
    edit: Edit, applier: str, plan: PromotionPlan, digest: str, acknowledge: Collection[str]
) -> None:
    """`plan` was made just now, and `digest` is that of the one that the user read."""
    require_allowed(edit, why_not_promote, applier)
    require_plan(plan, digest, "Look at the plan again.")
    if unread := [warning for warning in plan.warnings if warning.code not in acknowledge]:
        codes = ", ".join(dict.fromkeys(warning.code for warning in unread))
        raise Conflict(Problem("unacknowledged", "acknowledge", f"Acknowledge: {codes}."), warnings=unread)
    _request(
        edit, Action.PROMOTE, Step.APPROVAL, digest=digest, request=secrets.token_hex(8), plan=plan.summary
    )
    if not edit.adoption.cluster.promotion_needs_approval:
        pending.begin_promotion(edit)
    confirmed = {
        "pending_action": edit.adoption.pending_action,
        "pending_step": edit.adoption.pending_step,
        "digest": digest,
        "acknowledged": plan.warning_codes,
        "fields": [change.field for change in plan.changes],  # never values: events cannot be deleted
    }
    edit.audit("promotion_requested", {}, confirmed)


def demote(*, adoption_id: UUID, actor: Actor) -> Adoption:
    return carry_out(demote_locked, adoption_id, actor)


def demote_locked(edit: Edit, applier: str) -> None:
    """Also withdraws a pending promotion. It needs no approval, since it only takes rights away."""
    if edit.adoption.pending_action == Action.PROMOTE and edit.adoption.pending_step != Step.HAND_OVER:
        require_allowed(edit, why_not_demote)  # this writes nothing that Git could undo
        drop_promotion(edit, "promotion_cancelled", "It was demoted before the handover.")
    else:
        require_allowed(edit, why_not_demote, applier)
        take_back(edit)


def take_back(edit: Edit, *, resumes: bool = False) -> None:
    _request(edit, Action.DEMOTE, Step.TAKE_BACK, resumes=resumes)
    pending.enter(edit, Step.TAKE_BACK, edit.adoption.control.observing())
    edit.audit("demotion_requested", {}, {"pending_action": Action.DEMOTE})


def update(edit: Edit, changes: Sequence[Change]) -> None:
    """Asks Git for these changes to the managed CR, with any that it is still asked for."""
    earlier = edit.adoption.pending.changes if edit.adoption.pending else []
    merged = {change.path: change for change in (*earlier, *changes)}
    _request(edit, Action.UPDATE, Step.UPDATE)
    pending.enter(edit, Step.UPDATE, changes=list(merged.values()))
    edit.audit("update_requested", {}, {"fields": [".".join(change.path) for change in changes]})


def resume(edit: Edit, demotion: PendingOperation) -> None:
    """The controller gets back no more than the control that it had, so this needs no new approval."""
    edit.set_pending(
        PendingOperation(
            action=Action.PROMOTE, step=Step.APPROVAL, requested_by=demotion.requested_by, resumes=True
        )
    )
    pending.begin_promotion(edit)
    edit.audit("promotion_resumed", {}, {"pending_action": Action.PROMOTE})


def refresh(*, adoption_id: UUID, actor: Actor) -> Adoption:
    """Has ACK fill an observe-only spec again, with what AWS has today."""
    return carry_out(_refresh_locked, adoption_id, actor)


def require_plan(plan: PromotionPlan, digest: str, fix: str) -> None:
    if plan.errors:
        raise Conflict(*plan.errors, warnings=plan.warnings)
    if plan.digest != digest:
        raise Conflict(
            Problem("plan_changed", "digest", f"The plan is not the one that was confirmed. {fix}")
        )


def _refresh_locked(edit: Edit, applier: str) -> None:
    require_allowed(edit, why_not_refresh, applier)
    _request(edit, Action.REFRESH, Step.OBSERVE)
    pending.enter(edit, Step.OBSERVE)
    edit.audit("refresh_requested", {}, {"pending_action": Action.REFRESH})


def _request(edit: Edit, action: Action, step: Step, **details: Any) -> None:
    edit.set_pending(PendingOperation(action=action, step=step, requested_by=edit.actor.name, **details))
    edit.update(warnings=[warning for warning in edit.adoption.warnings if warning["code"] != STOPPED])
