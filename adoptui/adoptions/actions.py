"""What a person can do to an adoption."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from adoptui.adoptions.edits import allowance_of, as_now, audit, locked, make_due, move, update
from adoptui.adoptions.git_marks import require_direct
from adoptui.adoptions.models import ENDED, NEEDS_ATTENTION, Action, Adoption, State, Step
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.status.evaluate import settle
from adoptui.audit.actors import Actor
from adoptui.core.problems import Conflict, Problem

WhyNot = Callable[[Adoption], str | None]


def why_not_retry(adoption: Adoption) -> str | None:
    if adoption.state not in NEEDS_ATTENTION:
        return f"Only a failed or degraded adoption can be retried, and this one is {adoption.state}."
    if adoption.stray:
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
            not adoption.by_git or pending.is_sent(adoption)
        )
        return "The controller may already be in charge. Demote it instead." if is_late else None
    if adoption.may_exist:
        return "Its custom resource has already been sent to the cluster. Release it instead."
    return None


def why_not_release(adoption: Adoption) -> str | None:
    if adoption.state in (*ENDED, State.RELEASING):
        return f"This adoption is already {adoption.state}."
    if adoption.state == State.AWAITING_APPROVAL:
        return "This adoption has not been approved. Cancel or reject it instead."
    return None


def retry(*, adoption_id: UUID, actor: Actor, live: bool = True) -> Adoption:
    """Editing a CR does not wake its controller, so it is removed and created again."""
    check_direct(as_now(adoption_id), actor, live=live)
    with permitted(adoption_id, actor, why_not_retry) as adoption:
        pending.withdraw(adoption)
        update(adoption, replacing=adoption.may_exist, adopted_at=None)
        move(adoption, actor, State.QUEUED, action="retried")
        make_due(adoption)
    return adoption


def cancel(*, adoption_id: UUID, actor: Actor) -> Adoption:
    """Withdraws a pending promotion, or else the adoption itself."""
    with permitted(adoption_id, actor, why_not_cancel) as adoption:
        if adoption.pending_action:
            drop_promotion(adoption, actor, "promotion_cancelled")
        else:
            move(adoption, actor, State.CANCELLED)
    return adoption


def release(*, adoption_id: UUID, actor: Actor, live: bool = True) -> Adoption:
    check_direct(as_now(adoption_id), actor, live=live)
    with permitted(adoption_id, actor, why_not_release) as adoption:
        pending.withdraw(adoption)
        move(adoption, actor, State.RELEASING)
        make_due(adoption)
    return adoption


def drop_promotion(adoption: Adoption, actor: Actor, verb: str, message: str = "") -> None:
    audit(adoption, actor, verb, {"pending_action": adoption.pending_action}, {"message": message or None})
    pending.withdraw(adoption)
    settle(adoption, actor)


@contextmanager
def permitted(adoption_id: UUID, actor: Actor, why_not: WhyNot) -> Iterator[Adoption]:
    """The locked adoption, if this user may act on it and its state allows the action."""
    with locked(adoption_id) as adoption:
        check_permitted(adoption, actor, why_not)
        yield adoption


def check_direct(adoption: Adoption, actor: Actor, *, live: bool) -> None:
    """Before any change that adoptui makes to the CR itself. In a transaction, `live` must be off."""
    allowance_of(actor).require(adoption.cluster.name, adoption.namespace)
    require_direct(adoption, live=live)


def check_permitted(adoption: Adoption, actor: Actor, why_not: WhyNot) -> None:
    allowance_of(actor).require(adoption.cluster.name, adoption.namespace)
    if reason := why_not(adoption):
        raise Conflict(Problem("wrong_state", "state", reason))
