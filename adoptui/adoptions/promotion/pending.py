"""The stored progress of a promotion, demotion or refresh. Each function takes a locked adoption.

`Adoption.handover` holds:
    mark         written to the CR together with the step's change, so that the change is recognised
    generation   the CR's, before that change
    stamp        the date of the CR's conditions, before that change
    sent_at      when the change was first seen on the CR
    troubled_at  since when the controller has failed to observe afresh
    tries        how often the fresh observation has been started over
    stale_uid    a CR whose spec is too old to be put in charge
    before       a keyed digest of each field that a fresh observation replaces
    observed_at  when the fresh observation was checked
    aws          a keyed digest of what adoptui read in AWS then
    digest       of the plan that was confirmed
"""

import secrets
from typing import Any

from adoptui.adoptions.edits import audit, make_due, update
from adoptui.adoptions.models import Action, Adoption, Mode, Step
from adoptui.audit.actors import Actor
from adoptui.mechanisms import KubeObject
from adoptui.mechanisms.kinds import HANDOVER_ANNOTATION

VERBS = {Mode.MANAGE: "promoted", Mode.OBSERVE: "demoted"}


def enter(adoption: Adoption, step: Step, manifest: KubeObject | None = None, **notes: Any) -> None:
    """`manifest` is what Git must hold for the step."""
    seen, mark = adoption.crs[-1].observation, secrets.token_hex(8)
    handover = {"mark": mark, "generation": seen.generation if seen else 0, **notes}
    update(adoption, pending_step=step, handover=handover, withheld=False)
    if manifest and adoption.by_git:
        manifest["metadata"]["annotations"][HANDOVER_ANNOTATION] = mark
        update(adoption, manifest=manifest)
    make_due(adoption)


def observe_afresh(adoption: Adoption, **notes: Any) -> None:
    """A promotion's first step. Through Git, only a new CR makes ACK read AWS again."""
    if adoption.by_git and adoption.control.controller == "ack":
        enter(adoption, Step.REMOVE, adoption.control.manifest(), stale_uid=adoption.crs[-1].uid)
    else:
        enter(adoption, Step.OBSERVE, **notes)


def note(adoption: Adoption, **notes: Any) -> None:
    update(adoption, handover=adoption.handover | notes)


def clear(adoption: Adoption) -> None:
    has_yielded = adoption.withheld and not adoption.may_exist  # to a rival, which may still be there
    update(adoption, pending_action="", pending_step="", pending_by="", handover={}, withheld=has_yielded)


def withdraw(adoption: Adoption) -> None:
    """Drop the pending action. Git is again to hold the manifest that only observes."""
    clear(adoption)
    if adoption.by_git:
        update(adoption, manifest=adoption.control.observing())


def set_mode(adoption: Adoption, actor: Actor, mode: Mode, message: str = "") -> None:
    before = {"mode": adoption.mode, "pending_action": adoption.pending_action or None}
    (clear if mode == Mode.MANAGE else withdraw)(adoption)
    update(adoption, mode=mode)
    audit(adoption, actor, VERBS[mode], before, {"mode": mode, "message": message or None})


def note_removal(adoption: Adoption, actor: Actor) -> None:
    if adoption.mode == Mode.MANAGE:
        set_mode(adoption, actor, Mode.OBSERVE, "The custom resource that was in charge is removed.")


def is_in_charge(adoption: Adoption) -> bool:
    """Whether the kind's own CR is allowed to lack the settings that keep it observe-only."""
    if adoption.mode == Mode.MANAGE or adoption.pending_action == Action.DEMOTE:
        return True
    seen = adoption.crs[-1].observation
    return adoption.pending_step == Step.HAND_OVER and is_sent(adoption) and not (seen and seen.guarded)


def is_sent(adoption: Adoption) -> bool:
    """Whether the CR, as last seen, carries the present step's change."""
    cr = adoption.crs[-1]
    if (seen := cr.observation) is None:
        return False
    if adoption.pending_step == Step.TAKE_BACK and adoption.by_git:
        return seen.guarded  # however the commit was made
    return seen.handover == adoption.handover["mark"] and cr.uid != adoption.handover.get("stale_uid")


def expects_absence(adoption: Adoption) -> bool:
    return "stale_uid" in adoption.handover
