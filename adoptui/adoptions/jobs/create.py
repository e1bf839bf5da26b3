"""The job of a queued adoption. It can be run again after a crash at any point."""

from contextlib import suppress

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import writes
from adoptui.adoptions.edits import audit, locked, move, update
from adoptui.adoptions.jobs.attempt import Stopped, still_current
from adoptui.adoptions.jobs.release import is_removed
from adoptui.adoptions.models import Adoption, State
from adoptui.adoptions.preflight.conflicts import rivals_of
from adoptui.adoptions.preflight.gates import check_gates
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.status.evaluate import settle
from adoptui.adoptions.status.observations import note
from adoptui.audit.actors import Actor
from adoptui.aws import AwsError
from adoptui.inventory.resolve import recheck
from adoptui.kube import KubeError
from adoptui.mechanisms import Destination, Diagnosis, KubeObject
from adoptui.mechanisms.diagnoses import NO_ANSWER_YET


def apply(adoption: Adoption, actor: Actor) -> None:
    # The gates and the dry run are checked again, since a retry can come months after the preflight.
    gates = check_gates(adoption.cluster, adoption.adapter, adoption.resource.rtype)
    if gates and gates.blocks:
        raise Stopped(Diagnosis(gates.code, gates.message, gates.fix))
    if adoption.replacing and not is_removed(adoption, actor):
        return
    is_stale = bool(adoption.applied_at or adoption.resource.gone_at)
    if is_stale:
        with suppress(AwsError):  # the controller's verdict is still worth having
            recheck(adoption.resource)
    may_be_sent = adoption.may_exist and not adoption.replacing  # by an attempt that died
    rival = None if may_be_sent else rivals_of([adoption]).get(adoption.pk)
    with still_current(adoption) as current:
        pending.note_removal(current, actor)
        if current.replacing:
            current.custom_resources.update(observed=None, lost=False, answered_at=None)
        if is_stale:
            _renew_manifest(current, actor)
        update(current, replacing=False, may_exist=not (current.by_git or rival))
        if rival:
            yield_to(rival, current, actor)
            return
        if current.by_git:
            leave_to_git(current, actor)
            return
        adoption.manifest = current.manifest
    obj = _create(adoption, actor)
    with locked(adoption.pk) as current:  # even if superseded: a release needs to know this object
        note_created(current, obj, actor)


def note_created(adoption: Adoption, obj: KubeObject, actor: Actor) -> None:
    note(adoption, adoption.crs[0], obj)
    if adoption.state == State.QUEUED:
        update(adoption, applied_at=timezone.now(), due_at=None, attempts=0)
        move(adoption, actor, State.WAITING, NO_ANSWER_YET.diagnosis)
        settle(adoption, actor)


def leave_to_git(adoption: Adoption, actor: Actor, *, action: str = "") -> None:
    """No clock runs: a commit may take weeks. The tracker picks the CR up."""
    update(adoption, due_at=None, attempts=0, withheld=False, applied_at=None)
    move(adoption, actor, State.WAITING, diagnoses.awaiting_commit(adoption.crs[0]), action=action)
    settle(adoption, actor)


def yield_to(rival: Diagnosis, adoption: Adoption, actor: Actor, *, action: str = "") -> None:
    """Exports leave it out too, or Git would deliver the second CR."""
    update(adoption, due_at=None, attempts=0, withheld=adoption.by_git)
    move(adoption, actor, State.FAILED, rival, action=action)


def _renew_manifest(adoption: Adoption, actor: Actor) -> None:
    """An external name can be an ID that changes, as a task definition's does with each revision."""
    kind, destination = adoption.crs[0].api_kind, Destination(**adoption.destination)
    manifest = adoption.adapter.manifest(adoption.resource.as_aws(), kind, destination)
    if manifest != adoption.manifest:
        audit(adoption, actor, "manifest_renewed", {"manifest": adoption.manifest}, {"manifest": manifest})
        update(adoption, manifest=manifest)


def _create(adoption: Adoption, actor: Actor) -> KubeObject:
    client = adoption.cluster.client
    try:
        return writes.create(adoption, actor)
    except KubeError as refusal:
        if refusal.is_transient:
            raise
        live = {cr: obj for cr in adoption.crs if (obj := client.get(cr.api_kind, cr.namespace, cr.name))}
        ours = {cr: obj for cr, obj in live.items() if cr.is_same_object(obj)}
        if adoption.crs[0] in ours:
            return ours[adoption.crs[0]]  # an earlier attempt got through
        with still_current(adoption) as current:
            update(current, may_exist=bool(ours))
        for cr in live.keys() - ours.keys():
            raise Stopped(diagnoses.name_taken(cr)) from refusal
        raise
