"""Moves a pending promotion, demotion or refresh from step to step."""

import secrets
from typing import Any

from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import Action, ExportHold, Mode, PendingOperation, Step
from adoptui.mechanisms import KubeObject, Observation
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION

VERBS = {Mode.MANAGE: "promoted", Mode.OBSERVE: "demoted"}
LASTING = {"action", "requested_by", "approved_by", "resumes", "plan", "withdrawn"}  # from step to step


def operation_of(adoption: Adoption) -> PendingOperation:
    """For callers that know there is one."""
    operation = adoption.pending
    assert operation
    return operation


def enter(edit: Edit, step: Step, manifest: KubeObject | None = None, **details: Any) -> None:
    """`manifest` is what Git must hold for the step. Earlier steps' details are dropped."""
    adoption, old = edit.adoption, operation_of(edit.adoption)
    seen, mark = adoption.crs[-1].observation or Observation(), secrets.token_hex(8)
    details |= {"mark": mark, "generation": seen.generation, "stamp": seen.stamp}
    edit.set_pending(PendingOperation(step=step, **(old.model_dump(include=LASTING) | details)))
    edit.update(export_hold="")
    if manifest:
        offer(edit, manifest)
    edit.schedule()


def offer(edit: Edit, manifest: KubeObject) -> None:
    manifest["metadata"]["annotations"][HANDOVER_ANNOTATION] = operation_of(edit.adoption).mark
    delivery_of(edit.adoption).offer(edit, manifest)


def begin_promotion(edit: Edit) -> None:
    enter(edit, Step.OBSERVE if delivery_of(edit.adoption).is_direct else Step.PREPARE)


def observe_afresh(edit: Edit, **details: Any) -> None:
    """Where no update wakes the controller, only a new CR makes it read AWS."""
    adoption = edit.adoption
    if delivery_of(adoption).can_wake(adoption):
        withdraw_offer(edit)
        enter(edit, Step.OBSERVE, **details)
    else:
        enter(edit, Step.REMOVE, adoption.control.manifest(), stale_uid=adoption.crs[-1].uid, **details)


def follow_late_merge(edit: Edit) -> None:
    """An outdated manifest that Git applies all the same is a handover: its evidence tells the harm."""
    operation, seen = edit.adoption.pending, edit.adoption.crs[-1].observation
    if operation and (late := operation.withdrawn) and seen and seen.handover == late.mark:
        edit.set_pending(late)
        edit.update(export_hold="")


def note(edit: Edit, **details: Any) -> None:
    edit.set_pending(operation_of(edit.adoption).model_copy(update=details))


def clear(edit: Edit) -> None:
    edit.needs_settings_read |= edit.adoption.pending_step in (Step.HAND_OVER, Step.TAKE_BACK, Step.UPDATE)
    edit.set_pending(None)
    if edit.adoption.export_hold == ExportHold.PRUNING:
        edit.update(export_hold="")


def withdraw(edit: Edit) -> None:
    """Drops the pending operation. Git is again to hold the manifest that only observes."""
    clear(edit)
    withdraw_offer(edit)


def withdraw_offer(edit: Edit) -> None:
    if not (delivery := delivery_of(edit.adoption)).is_direct:
        delivery.offer(edit, edit.adoption.control.observing())


def set_mode(edit: Edit, mode: Mode, message: str = "") -> None:
    before = {"mode": edit.adoption.mode, "pending_action": edit.adoption.pending_action or None}
    (clear if mode == Mode.MANAGE else withdraw)(edit)
    edit.update(mode=mode)
    edit.audit(VERBS[mode], before, {"mode": mode, "message": message or None})


def note_removal(edit: Edit) -> None:
    if edit.adoption.mode == Mode.MANAGE:
        set_mode(edit, Mode.OBSERVE, "The custom resource that managed it is removed.")


def may_manage(adoption: Adoption) -> bool:
    """Whether the kind's own CR is allowed to lack the settings that keep it observe-only."""
    if adoption.mode == Mode.MANAGE or adoption.pending_action == Action.DEMOTE:
        return True
    seen = adoption.crs[-1].observation
    return adoption.pending_step == Step.HAND_OVER and is_sent(adoption) and not (seen and seen.guarded)


def is_sent(adoption: Adoption) -> bool:
    """Whether the CR, as last seen, carries the present step's change."""
    cr, operation = adoption.crs[-1], operation_of(adoption)
    if (seen := cr.observation) is None:
        return False
    if operation.step == Step.TAKE_BACK and not delivery_of(adoption).is_direct:
        return seen.guarded  # however the commit was made
    return seen.handover == operation.mark and cr.uid != operation.stale_uid


def expects_absence(adoption: Adoption) -> bool:
    return (operation := adoption.pending) is not None and operation.stale_uid is not None
