"""The work that is due in each state. Every step can be run again after a crash at any point."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.gates import check_gates
from adoptui.adoptions.judge import TRACKED, settle, silence, verdict_on
from adoptui.adoptions.models import Adoption, CustomResource, State
from adoptui.adoptions.removal import remove
from adoptui.adoptions.sightings import note, refresh
from adoptui.adoptions.transitions import locked, move, update, with_relations
from adoptui.audit.actors import Actor
from adoptui.aws import AwsError
from adoptui.inventory.resolve import recheck
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis, KubeObject, Outcome
from adoptui.mechanisms.diagnoses import NO_ANSWER_YET

# The watch reports a finished deletion at once. These bound the look that covers a broken watch.
SHORTEST_REMOVAL_WAIT = timedelta(seconds=2)
LONGEST_REMOVAL_WAIT = timedelta(minutes=5)


class Superseded(Exception):
    """A person changed the adoption while the step ran, and that change made it due again."""


class Stopped(Exception):
    """The step cannot succeed without a person."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


@contextmanager
def still_current(claimed: Adoption) -> Iterator[Adoption]:
    """Locks the adoption for a step's write, provided that the step is still the one it needs."""
    with locked(claimed.pk) as adoption:
        if STEPS.get(adoption.state) is not STEPS[claimed.state]:
            raise Superseded
        yield adoption


def apply(adoption: Adoption, actor: Actor) -> None:
    # Checked again, since a retry can come months after the preflight.
    gates = check_gates(adoption.cluster, adoption.adapter, adoption.resource.rtype)
    if gates and gates.blocks:
        raise Stopped(Diagnosis(gates.code, gates.message, gates.fix))
    if adoption.replacing and not _removed(adoption, actor):
        return
    if adoption.resource.gone_at:
        with suppress(AwsError):
            recheck(adoption.resource)
    with still_current(adoption) as current:
        if current.replacing:
            current.custom_resources.update(observed=None, lost=False, answered_at=None)
        update(current, replacing=False, may_exist=True)
    obj = _create(adoption)
    with locked(adoption.pk) as current:  # even if superseded: a release needs to know this object
        note(current, current.crs[0], obj)
        if current.state == State.QUEUED:
            update(current, applied_at=timezone.now(), due_at=None, attempts=0)
            move(current, actor, State.WAITING, NO_ANSWER_YET.diagnosis)
            settle(current, actor)


def release(adoption: Adoption, actor: Actor) -> None:
    if _removed(adoption, actor):
        with still_current(adoption) as current:
            move(current, actor, State.RELEASED)


def investigate(adoption: Adoption, actor: Actor) -> None:
    """Look into a silence, or into a resource that may be back in AWS."""
    if_silent = due_at = None
    if _is_silent(adoption):
        for cr in adoption.crs:  # it may be our watch that is silent
            refresh(cr, actor)
        adoption = with_relations().get(pk=adoption.pk)
    if _is_silent(adoption) and not (due_at := _clock_held_until(adoption)):
        if_silent = diagnoses.controller_silent(adoption)
    if if_silent or adoption.resource.gone_at:
        try:
            recheck(adoption.resource)
        except AwsError as error:
            if_silent = if_silent and diagnoses.controller_silent(adoption, error.message)
    with locked(adoption.pk) as current:
        if current.state in TRACKED:
            update(current, due_at=due_at, attempts=0)
            settle(current, actor, if_silent=if_silent)


STEPS: dict[str, Callable[[Adoption, Actor], None]] = {
    State.QUEUED: apply,
    State.RELEASING: release,
    **dict.fromkeys(TRACKED, investigate),
}


def _create(adoption: Adoption) -> KubeObject:
    client, (cr, *derived) = adoption.cluster.client, adoption.crs
    try:
        for target in derived:
            existing = client.get(target.api_kind, target.namespace, target.name)
            if existing and not target.is_same_object(existing):
                raise Stopped(diagnoses.name_taken(target))
        return client.create(cr.api_kind, adoption.manifest).body
    except (KubeError, Stopped) as refusal:
        if isinstance(refusal, KubeError) and refusal.is_transient:
            raise
        existing = client.get(cr.api_kind, cr.namespace, cr.name)
        if existing and cr.is_same_object(existing):
            return existing  # an earlier attempt got through
        with still_current(adoption) as current:
            update(current, may_exist=False)
        if existing:
            raise Stopped(diagnoses.name_taken(cr)) from refusal
        raise


def _removed(adoption: Adoption, actor: Actor) -> bool:
    waiting_for = remove(adoption, actor)
    if waiting_for:
        with still_current(adoption) as current:
            waited = timezone.now() - current.state_since
            if waited > SHORTEST_REMOVAL_WAIT:  # a healthy controller lets go sooner
                move(current, actor, current.state, waiting_for)
            if current.due_at == adoption.due_at:  # else the watch has already seen it go
                pause = min(max(waited, SHORTEST_REMOVAL_WAIT), LONGEST_REMOVAL_WAIT)
                update(current, due_at=timezone.now() + pause, attempts=0)
    return waiting_for is None


def _is_silent(adoption: Adoption) -> bool:
    verdict = verdict_on(adoption)
    return verdict is not None and verdict.outcome is Outcome.SILENT


def _clock_held_until(adoption: Adoption) -> datetime | None:
    """A controller takes one CR of a kind at a time, so one that is answering older CRs is not silent."""
    cr = adoption.crs[0]
    same_kind = CustomResource.objects.filter(
        active=True, cluster=cr.cluster_id, group=cr.group, kind=cr.kind
    )
    older = same_kind.filter(adoption__applied_at__lt=adoption.applied_at or adoption.created_at)
    last_answer = older.aggregate(at=Max("answered_at"))["at"]
    return last_answer + silence() if last_answer and last_answer + silence() > timezone.now() else None
