"""Claims a due adoption, runs its step, and decides what a failure of that step means."""

import logging
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from adoptui.adoptions import diagnoses
from adoptui.adoptions.edits import move, update, with_relations
from adoptui.adoptions.jobs.attempt import Stopped, Superseded, still_current
from adoptui.adoptions.jobs.create import apply
from adoptui.adoptions.jobs.recheck import investigate
from adoptui.adoptions.jobs.release import release
from adoptui.adoptions.models import Adoption, State
from adoptui.adoptions.promotion import steps
from adoptui.adoptions.status.evaluate import TRACKED
from adoptui.audit.actors import Actor
from adoptui.clusters.reachability import doubt
from adoptui.core.outages import is_database_away
from adoptui.jobs.app import ADVANCE_ADOPTION, wake
from adoptui.jobs.leases import MAX_ATTEMPTS, claim, due
from adoptui.kube import KubeError, Unreachable
from adoptui.mechanisms import Diagnosis

STEPS: dict[str, Callable[[Adoption, Actor], None]] = {
    State.QUEUED: apply,
    State.RELEASING: release,
    **dict.fromkeys(TRACKED, investigate),
}

logger = logging.getLogger(__name__)


def advance(adoption_id: UUID | str) -> None:
    with claim(with_relations(), adoption_id) as adoption, suppress(Superseded):
        if adoption is None or adoption.state not in STEPS:
            return
        _attempt(adoption, Actor.system("worker"))
    # A wake-up call that came while the row was held has been dropped.
    if due(Adoption.objects.filter(id=adoption_id)).exists():
        wake(ADVANCE_ADOPTION, adoption_id)


def _attempt(adoption: Adoption, actor: Actor) -> None:
    if adoption.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _give_up(adoption, actor, diagnoses.CRASHED)
        return
    try:
        (steps.carry_on if adoption.is_under_way else STEPS[adoption.state])(adoption, actor)
    except Superseded:
        raise
    except Stopped as stop:
        (_give_up if adoption.state == State.RELEASING else _fail)(adoption, actor, stop.diagnosis)
    except KubeError as error:
        if isinstance(error, Unreachable):
            doubt(adoption.cluster)
        if error.reason == "Conflict" and adoption.attempts < MAX_ATTEMPTS:
            return  # the object changed as we wrote to it; still due, so it is read again at once
        (_postpone if error.is_transient else _give_up)(adoption, actor, diagnoses.cluster_trouble(error))
    except Exception as error:
        if is_database_away(error):
            raise
        logger.exception("The job for adoption %s crashed", adoption.pk)
        _postpone(adoption, actor, diagnoses.CRASHED)


def _postpone(adoption: Adoption, actor: Actor, cause: Diagnosis) -> None:
    if adoption.attempts >= MAX_ATTEMPTS:
        _give_up(adoption, actor, cause)
        return
    with still_current(adoption) as current:
        update(current, due_at=adoption.next_attempt_at())
        if current.state in (State.QUEUED, State.WAITING, State.RELEASING) or current.is_under_way:
            move(current, actor, current.state, diagnoses.will_try_again(cause))


def _give_up(adoption: Adoption, actor: Actor, cause: Diagnosis) -> None:
    _fail(adoption, actor, diagnoses.gave_up(adoption, cause))


def _fail(adoption: Adoption, actor: Actor, diagnosis: Diagnosis) -> None:
    with still_current(adoption) as current:
        if current.is_under_way:
            steps.stop(current, actor, diagnosis)
            return
        update(current, due_at=None, attempts=0, replacing=False)
        # A look that could not be taken is no news about an adoption that already has its verdict.
        if current.state not in (State.ADOPTED, State.DEGRADED, State.FAILED):
            move(current, actor, State.FAILED, diagnosis)
