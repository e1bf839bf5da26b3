"""Retrying, cancelling, releasing and detaching an adoption.

Each has a service for one adoption, which first asks the cluster whether Git has taken its CR up. The rest is
in a function on the locked adoption, which batches call too, with the `applier` that the watcher last saw.
"""

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from adoptui.access.limits import Permissions
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.queries import load_adoption
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, TRACKED, Action, Presence, State, Step
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem
from adoptui.kube import KubeError
from adoptui.mechanisms.appliers import applier_of
from adoptui.owners.kubernetes.readings import read_soon


def why_not_retry(adoption: Adoption) -> str | None:
    if adoption.state not in NEEDS_ATTENTION:
        return f"Only a failed or degraded adoption can be retried, and this one is {adoption.state}."
    if adoption.unintended_resource:
        return (
            "A retry could create yet another AWS resource. Fix the controller, then release this adoption."
        )
    return None


def why_not_cancel(adoption: Adoption) -> str | None:
    if adoption.state in (*ENDED, State.RELEASING):
        return f"This adoption is already {adoption.state}."
    if adoption.pending_action == Action.PROMOTE:
        # A patch may be on its way at any moment of the last step. A commit shows on the CR.
        is_late = adoption.pending_step == Step.HAND_OVER and (
            delivery_of(adoption).is_direct or pending.is_sent(adoption)
        )
        return "The controller may already be managing the resource. Demote it instead." if is_late else None
    if adoption.presence != Presence.ABSENT:
        return "Its custom resource has already been sent to the cluster. Release it instead."
    return None


def why_not_release(adoption: Adoption) -> str | None:
    if adoption.state in (*ENDED, State.RELEASING):
        return f"This adoption is already {adoption.state}."
    if adoption.state == State.AWAITING_APPROVAL:
        return "This adoption has not been approved. Cancel or reject it instead."
    return None


def why_not_detach(adoption: Adoption) -> str | None:
    if not adoption.attached_at:
        return "adoptui created this custom resource. Release it instead."
    if adoption.state not in TRACKED:
        return f"This adoption is {adoption.state}."
    if adoption.pending_action:
        return f'Its "{adoption.pending_action}" is still pending.'
    return None


def retry(*, adoption_id: UUID, actor: Actor) -> Adoption:
    return carry_out(retry_locked, adoption_id, actor)


def retry_locked(edit: Edit, applier: str) -> None:
    """Editing a CR does not wake its controller, so it is removed and created again."""
    require_allowed(edit, why_not_retry, applier)
    pending.withdraw(edit)
    edit.move(State.QUEUED, action="retried")
    edit.update(adopted_at=None, changed_by_handover="")
    if edit.adoption.presence == Presence.SENT:
        edit.update(presence=Presence.STALE)
    edit.schedule()


def cancel(*, adoption_id: UUID, actor: Actor) -> Adoption:
    with editing(adoption_id, actor) as edit:
        cancel_locked(edit)
    return edit.adoption


def cancel_locked(edit: Edit) -> None:
    """Withdraws a pending promotion, or else the adoption itself."""
    require_allowed(edit, why_not_cancel)
    if edit.adoption.pending_action:
        drop_promotion(edit, "promotion_cancelled")
    else:
        edit.move(State.CANCELLED)


def release(*, adoption_id: UUID, actor: Actor) -> Adoption:
    return carry_out(release_locked, adoption_id, actor)


def release_locked(edit: Edit, applier: str) -> None:
    require_allowed(edit, why_not_release, applier)
    pending.withdraw(edit)
    edit.move(State.RELEASING)
    edit.schedule()


def detach(*, adoption_id: UUID, actor: Actor) -> Adoption:
    """Undoes an attachment: the adoption ends, and its CR stays as it is."""
    with editing(adoption_id, actor) as edit:
        require_allowed(edit, why_not_detach)
        edit.move(State.CANCELLED, action="detached")
        read_soon(edit.adoption.cluster)  # so that the inventory shows the CR as another owner again
    return edit.adoption


def drop_promotion(edit: Edit, verb: str, message: str = "") -> None:
    edit.audit(verb, {"pending_action": edit.adoption.pending_action}, {"message": message or None})
    pending.withdraw(edit)
    reconcile_state(edit)


def carry_out(action: Callable[[Edit, str], None], adoption_id: UUID, actor: Actor) -> Adoption:
    applier = live_applier(load_adoption(adoption_id), actor)
    with editing(adoption_id, actor) as edit:
        action(edit, applier)
    return edit.adoption


def live_applier(adoption: Adoption, actor: Actor) -> str:
    """The watcher can lag a commit by a moment. This asks the cluster, so call it outside a transaction."""
    Permissions.of(actor).require(adoption.cluster.name, adoption.namespace)
    if adoption.state not in ENDED and adoption.cluster.reachable:
        with suppress(KubeError):
            objects = filter(None, (cr.fetch() for cr in adoption.crs))
            return next(filter(None, map(applier_of, objects)), "")
    return adoption.applier


def require_allowed(edit: Edit, why_not: Callable[[Adoption], str | None], applier: str = "") -> None:
    """Raises Refused unless this user may act here, Git would not undo it, and the state allows it."""
    edit.require_permission()
    if problem := delivery_of(edit.adoption).clash_with(applier, edit.adoption):
        raise Conflict(problem)
    if reason := why_not(edit.adoption):
        raise Conflict(Problem("wrong_state", "state", reason))
