"""Claims a due adoption, runs its step, and decides what a failure of that step means."""

import logging
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from adoptui.adoptions import diagnoses
from adoptui.adoptions.errors import Stopped, Superseded
from adoptui.adoptions.jobs.attempt import still_current
from adoptui.adoptions.jobs.create import create_all
from adoptui.adoptions.jobs.recheck import recheck_adoption
from adoptui.adoptions.jobs.release import release
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion import steps
from adoptui.adoptions.queries import with_relations
from adoptui.adoptions.states import TRACKED, State
from adoptui.audit.actors import Actor
from adoptui.clusters.reachability import schedule_health_check
from adoptui.core.outages import is_database_away
from adoptui.jobs.app import ADVANCE_ADOPTION, wake
from adoptui.jobs.leases import MAX_ATTEMPTS, claim, due
from adoptui.kube import KubeError, Unreachable
from adoptui.mechanisms import Diagnosis

UNFINISHED = (State.QUEUED, State.WAITING, State.RELEASING)

logger = logging.getLogger(__name__)


def advance(adoption_id: UUID | str) -> None:
    with claim(with_relations(), adoption_id) as adoption, suppress(Superseded):
        if adoption is None or (job := _job_of(adoption)) is None:
            return
        _attempt(job, adoption, Actor.system("worker"))
    # A wake-up call that came while the row was held has been dropped.
    if due(Adoption.objects.filter(id=adoption_id)).exists():
        wake(ADVANCE_ADOPTION, adoption_id)


def handle_failure(claimed: Adoption, error: KubeError | Stopped, actor: Actor) -> None:
    """Has the step tried again, or gives it up. Raises Superseded."""
    if isinstance(error, Stopped):
        (_give_up if claimed.state == State.RELEASING else _fail)(claimed, actor, error.diagnosis)
        return
    if isinstance(error, Unreachable):
        schedule_health_check(claimed.cluster)
    if error.reason == "Conflict" and claimed.attempts < MAX_ATTEMPTS:
        return  # the object changed as we wrote to it; still due, so it is read again at once
    (_postpone if error.is_transient else _give_up)(claimed, actor, diagnoses.cluster_trouble(error))


def _job_of(adoption: Adoption) -> Callable[[Adoption, Actor], None] | None:
    if adoption.state in TRACKED:
        return steps.run_step if adoption.is_under_way else recheck_adoption
    return {State.QUEUED: _create, State.RELEASING: release}.get(State(adoption.state))


def _create(claimed: Adoption, actor: Actor) -> None:
    for error in create_all([claimed], actor).values():
        raise error


def _attempt(job: Callable[[Adoption, Actor], None], claimed: Adoption, actor: Actor) -> None:
    if claimed.attempts > MAX_ATTEMPTS:  # every earlier claim died with its process
        _give_up(claimed, actor, diagnoses.CRASHED)
        return
    try:
        job(claimed, actor)
    except (KubeError, Stopped) as error:
        handle_failure(claimed, error, actor)
    except Exception as error:
        if isinstance(error, Superseded) or is_database_away(error):
            raise
        logger.exception("The job for adoption %s crashed", claimed.pk)
        _postpone(claimed, actor, diagnoses.CRASHED)


def _postpone(claimed: Adoption, actor: Actor, cause: Diagnosis) -> None:
    if claimed.attempts >= MAX_ATTEMPTS:
        _give_up(claimed, actor, cause)
        return
    with still_current(claimed, actor) as edit:
        edit.update(due_at=claimed.next_attempt_at())
        if edit.adoption.state in UNFINISHED or edit.adoption.is_under_way:
            edit.diagnose(diagnoses.will_try_again(cause))


def _give_up(claimed: Adoption, actor: Actor, cause: Diagnosis) -> None:
    _fail(claimed, actor, diagnoses.gave_up(claimed, cause))


def _fail(claimed: Adoption, actor: Actor, diagnosis: Diagnosis) -> None:
    with still_current(claimed, actor) as edit:
        if edit.adoption.is_under_way:
            steps.stop(edit, diagnosis)
            return
        edit.update(due_at=None, attempts=0)
        # A look that could not be taken is no news about an adoption that already has its verdict.
        if edit.adoption.state in UNFINISHED:
            edit.move(State.FAILED, diagnosis)
