"""Deletes an adoption's CRs in such a way that the AWS resource cannot go with them."""

from datetime import timedelta

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import writes
from adoptui.adoptions.edits import audit, move, update
from adoptui.adoptions.jobs.attempt import still_current
from adoptui.adoptions.models import Adoption, CustomResource, State
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.status.observations import fetch
from adoptui.audit.actors import Actor
from adoptui.mechanisms import Diagnosis, KubeObject

# The watch reports a finished deletion at once. These bound the look that covers a broken watch.
MIN_WAIT = timedelta(seconds=2)
MAX_WAIT = timedelta(minutes=5)


def release(adoption: Adoption, actor: Actor) -> None:
    if is_removed(adoption, actor):
        with still_current(adoption) as current:
            pending.note_removal(current, actor)
            move(current, actor, State.RELEASED)


def is_removed(adoption: Adoption, actor: Actor) -> bool:
    """Carries the removal on. If it has to wait, the adoption says for what, and is due again."""
    if waiting_for := left_to_git(adoption) if adoption.by_git else _remove(adoption, actor):
        with still_current(adoption) as current:
            waited = timezone.now() - current.state_since
            if adoption.by_git:
                update(current, withheld=is_removable(waiting_for))
            if waited > MIN_WAIT or adoption.by_git:  # a healthy controller lets go sooner
                move(current, actor, current.state, waiting_for)
            look_again(current, adoption, waited)
    return waiting_for is None


def look_again(current: Adoption, claimed: Adoption, waited: timedelta) -> None:
    if current.due_at == claimed.due_at:  # else the watch has already seen a change
        update(current, due_at=timezone.now() + min(max(waited, MIN_WAIT), MAX_WAIT), attempts=0)


def left_to_git(adoption: Adoption) -> Diagnosis | None:
    """What a person must do next. The removal is offered only while every live object retains."""
    live = [(cr, obj) for cr in adoption.crs if (obj := fetch(cr))]
    for cr, obj in live:
        is_own_kind = cr is adoption.crs[-1]
        if is_own_kind and not adoption.adapter.observe(obj, adoption.resource.rtype).retained:
            return diagnoses.awaiting_retention(cr, is_derived=cr is not adoption.crs[0])
    for cr, obj in live:
        if obj["metadata"].get("deletionTimestamp"):
            return diagnoses.awaiting_removal(cr, obj["metadata"].get("finalizers", []))
        return diagnoses.awaiting_pruning(cr, is_derived=cr is not adoption.crs[0])
    return None


def is_removable(waiting_for: Diagnosis) -> bool:
    return waiting_for.code != diagnoses.AWAITING_RETENTION


def _remove(adoption: Adoption, actor: Actor) -> Diagnosis | None:
    if not adoption.may_exist:
        return None
    # An owner reference could pass the first deletion on, so the derived CRs must retain beforehand.
    for cr in adoption.crs[1:]:
        _make_retain(adoption, cr, actor)
    # In order: while the first exists, its controller could derive the others again.
    for cr in adoption.crs:
        if obj := _make_retain(adoption, cr, actor):
            writes.delete(adoption, cr, obj)
            if obj := fetch(cr):
                return diagnoses.awaiting_removal(cr, obj["metadata"].get("finalizers", []))
    return None


def _make_retain(adoption: Adoption, cr: CustomResource, actor: Actor) -> KubeObject | None:
    obj = fetch(cr)
    if obj and (patch := adoption.adapter.retain_patch(obj)):
        obj = writes.patch(adoption, cr, obj, patch, actor)
        audit(adoption, actor, "guards_restored", {}, {"patch": patch})
    return obj
