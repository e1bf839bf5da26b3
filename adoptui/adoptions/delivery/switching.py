"""Switches who writes an adoption's CR: adoptui, or Git."""

from uuid import UUID

from adoptui.adoptions.actions import carry_out, drop_promotion, require_allowed
from adoptui.adoptions.delivery import DELIVERIES, delivery_of
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.promotion.services import take_back
from adoptui.adoptions.states import ENDED, Action, ExportHold, Presence, State, Step
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem, Refused


def why_not_switch(adoption: Adoption) -> str | None:
    if adoption.state in ENDED:
        return f"This adoption is {adoption.state}."
    if adoption.state == State.AWAITING_APPROVAL:
        return "Its delivery is part of what awaits approval. Cancel it, and request it again."
    return None


def require_known(delivery: str) -> None:
    if delivery not in DELIVERIES:
        raise Refused(Problem("invalid_value", "delivery", f"Use {' or '.join(DELIVERIES)}."))


def switch(*, adoption_id: UUID, actor: Actor, delivery: str) -> Adoption:
    require_known(delivery)
    return carry_out(lambda edit, applier: switch_locked(edit, applier, delivery), adoption_id, actor)


def switch_locked(edit: Edit, applier: str, delivery: str) -> None:
    adoption = edit.adoption
    require_allowed(edit, why_not_switch)
    if adoption.delivery == delivery:
        return
    if clash := DELIVERIES[delivery].clash_with(applier, adoption):
        message = (
            f"{applier} still applies {adoption.crs[-1]}. Take it out of Git without pruning it, and remove "
            "that tool's labels, annotations and managedFields entries from it."
        )
        raise Conflict(Problem(clash.code, clash.field, message))
    edit.audit("delivery_changed", {"delivery": adoption.delivery}, {"delivery": delivery})
    # Git's manifest may be the one that manages, and a retry creates the CR from what is stored.
    edit.update(delivery=delivery, manifest=adoption.control.observing(), export_hold="")
    for cr in adoption.crs:
        edit.update_cr(cr, is_foreign=False)
    _resume(edit)


def _resume(edit: Edit) -> None:
    """What was under way goes on in the new way, or ends safely."""
    adoption, delivery = edit.adoption, delivery_of(edit.adoption)
    if adoption.pending_action == Action.DEMOTE or adoption.pending_step == Step.HAND_OVER:
        take_back(edit)
    elif adoption.pending_action == Action.PROMOTE:
        drop_promotion(edit, "promotion_cancelled", "It was planned for another delivery.")
    elif adoption.pending_action:
        pending.withdraw(edit)
        reconcile_state(edit)
    elif adoption.state == State.WAITING and delivery.is_direct and not adoption.crs[0].observation:
        edit.move(State.QUEUED)  # Git never delivered it
    elif adoption.state == State.FAILED and adoption.presence == Presence.ABSENT:
        delivery.withhold(edit, ExportHold.CONFLICT)  # until a retry has looked for another CR again
    if adoption.state in (State.QUEUED, State.RELEASING):
        edit.schedule()
