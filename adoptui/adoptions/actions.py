"""What a person can do to an adoption."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from adoptui.adoptions.models import ENDED, NEEDS_ATTENTION, Adoption, State
from adoptui.adoptions.transitions import locked, make_due, move, update
from adoptui.audit.actors import Actor
from adoptui.problems import Conflict, Problem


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
    if adoption.may_exist:
        return "Its custom resource has already been sent to the cluster. Release it instead."
    return None


def why_not_release(adoption: Adoption) -> str | None:
    if adoption.state in (*ENDED, State.RELEASING):
        return f"This adoption is already {adoption.state}."
    return None


def retry(*, adoption_id: UUID, actor: Actor) -> Adoption:
    """Editing a CR does not wake its controller, so it is removed and created again."""
    with _permitted(adoption_id, why_not_retry) as adoption:
        update(adoption, replacing=adoption.may_exist, adopted_at=None)
        move(adoption, actor, State.QUEUED, action="retried")
        make_due(adoption)
    return adoption


def cancel(*, adoption_id: UUID, actor: Actor) -> Adoption:
    with _permitted(adoption_id, why_not_cancel) as adoption:
        move(adoption, actor, State.CANCELLED)
    return adoption


def release(*, adoption_id: UUID, actor: Actor) -> Adoption:
    with _permitted(adoption_id, why_not_release) as adoption:
        move(adoption, actor, State.RELEASING)
        make_due(adoption)
    return adoption


@contextmanager
def _permitted(adoption_id: UUID, why_not: Callable[[Adoption], str | None]) -> Iterator[Adoption]:
    with locked(adoption_id) as adoption:
        if reason := why_not(adoption):
            raise Conflict(Problem("wrong_state", "state", reason))
        yield adoption
