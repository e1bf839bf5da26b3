"""Creates the CRs of queued adoptions, one or hundreds. It can be run again after a crash at any point."""

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import Wait, delivery_of
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.errors import Stopped
from adoptui.adoptions.jobs.attempt import is_superseded
from adoptui.adoptions.jobs.release import remove_crs
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.conflicts import conflicts_since_preflight
from adoptui.adoptions.preflight.gates import GateFinding, check_gates
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import ExportHold, Presence, State
from adoptui.adoptions.status.evaluate import reconcile_state
from adoptui.adoptions.status.observations import note
from adoptui.audit.actors import Actor
from adoptui.aws import AwsError
from adoptui.core.rows import batched
from adoptui.inventory.resolve import recheck
from adoptui.jobs.threads import map_in_threads
from adoptui.kube import KubeError, Unreachable
from adoptui.mechanisms import Destination, Diagnosis, KubeObject
from adoptui.mechanisms.diagnoses import NO_ANSWER_YET

THREADS = 8
RECORDED_TOGETHER = 100

Failures = dict[Adoption, KubeError | Stopped]


@dataclass(frozen=True)
class _Sent:
    adoption: Adoption
    result: KubeObject | Wait | None = None  # None if it failed, or was not tried
    is_absent: bool = False  # the cluster is known to hold none of its CRs


def create_all(claimed: Sequence[Adoption], actor: Actor, *, max_failures: int = 1) -> Failures:
    """Returns those that failed, each with its error. After `max_failures`, the rest stay as they were.

    Raises Unreachable if the cluster is away before anything has been sent.
    """
    failures: Failures = {}
    ready = list(_prepare(claimed, actor, failures, max_failures))
    cleared = _clear_for_sending(ready, actor)
    was_absent = {adoption for adoption in ready if adoption.presence != Presence.SENT}
    failure_limit = len(failures) + max_failures

    def send(adoption: Adoption) -> _Sent:
        if len(failures) >= failure_limit:
            return _Sent(adoption, is_absent=adoption in was_absent)
        return _send(adoption, actor, failures)

    with closing(map_in_threads(send, cleared, THREADS)) as sent:
        for group in batched(sent, RECORDED_TOGETHER):  # the threads go on meanwhile
            _record(group, actor)
    return failures


def wait_for_delivery(edit: Edit, wait: Wait, *, action: str = "") -> None:
    """No clock runs: a commit may take weeks. The watcher picks the CR up."""
    edit.update(due_at=None, attempts=0, export_hold="", applied_at=None)
    edit.move(State.WAITING, wait.reason, action=action)
    reconcile_state(edit)


def fail_on_conflict(edit: Edit, conflict: Diagnosis, *, action: str = "") -> None:
    edit.update(due_at=None, attempts=0)
    delivery_of(edit.adoption).withhold(edit, ExportHold.CONFLICT)
    edit.move(State.FAILED, conflict, action=action)


def _prepare(
    claimed: Sequence[Adoption], actor: Actor, failures: Failures, max_failures: int
) -> Iterator[Adoption]:
    """The gates are checked again, since an approval or a retry can come months after the preflight."""
    gates: dict[tuple[int, str, str], GateFinding | None] = {}
    for adoption in claimed:
        if len(failures) >= max_failures:
            return
        place = (adoption.cluster_id, adoption.mechanism, adoption.resource.type)
        try:
            if place not in gates:
                gates[place] = check_gates(adoption.cluster, adoption.adapter, adoption.resource.rtype)
            if (finding := gates[place]) and finding.blocks:
                raise Stopped(finding.diagnosis)
            if adoption.presence == Presence.STALE and not remove_crs(adoption, actor):
                continue
        except Unreachable:
            raise
        except (KubeError, Stopped) as error:
            failures[adoption] = error
            continue
        if _is_outdated(adoption):
            with suppress(AwsError):  # the controller's verdict is still worth having
                recheck(adoption.resource)
        yield adoption


def _is_outdated(adoption: Adoption) -> bool:
    return bool(adoption.applied_at or adoption.resource.gone_at)


def _clear_for_sending(ready: Sequence[Adoption], actor: Actor) -> list[Adoption]:
    """Stores that a create may go out, before it does."""
    if not ready:
        return []
    # A CR that an earlier attempt may have sent is no newcomer, whatever else has appeared since.
    conflicts = conflicts_since_preflight(a for a in ready if a.presence != Presence.SENT)
    cleared = []
    with editing_all([adoption.pk for adoption in ready], actor) as edits:
        for claimed in ready:
            edit = edits[claimed.pk]
            if is_superseded(claimed, edit.adoption):
                continue
            _forget_earlier_cr(edit)
            if _is_outdated(claimed):
                _renew_manifest(edit)
            if conflict := conflicts.get(claimed.pk):
                fail_on_conflict(edit, conflict)
                continue
            if delivery_of(edit.adoption).is_direct:
                edit.update(presence=Presence.SENT)
            cleared.append(edit.adoption)
    return cleared


def _forget_earlier_cr(edit: Edit) -> None:
    pending.note_removal(edit)
    if edit.adoption.presence == Presence.STALE:
        edit.update(presence=Presence.ABSENT)
        for cr in edit.adoption.crs:
            edit.update_cr(cr, observed=None, lost=False, answered_at=None)


def _renew_manifest(edit: Edit) -> None:
    """An external name can be an ID that changes, as a task definition's does with each revision."""
    adoption = edit.adoption
    kind, destination = adoption.crs[0].api_kind, Destination(**adoption.destination)
    manifest = adoption.adapter.manifest(adoption.resource.as_aws(), kind, destination)
    if manifest != adoption.manifest:
        edit.audit("manifest_renewed", {"manifest": adoption.manifest}, {"manifest": manifest})
        edit.update(manifest=manifest)


def _send(adoption: Adoption, actor: Actor, failures: Failures) -> _Sent:
    try:
        return _Sent(adoption, delivery_of(adoption).create(adoption, actor))
    except KubeError as error:
        refusal = error
    try:
        if refusal.is_transient:
            raise refusal
        live = {cr: obj for cr in adoption.crs if (obj := cr.client.get(cr.api_kind, cr.namespace, cr.name))}
    except KubeError as error:
        failures[adoption] = error
        return _Sent(adoption)
    ours = {cr: obj for cr, obj in live.items() if cr.is_same_object(obj)}
    if adoption.crs[0] in ours:  # an earlier attempt got through
        return _Sent(adoption, ours[adoption.crs[0]])
    taken = next((cr for cr in live if cr not in ours), None)
    failures[adoption] = Stopped(diagnoses.name_taken(taken)) if taken else refusal
    return _Sent(adoption, is_absent=not ours)


def _record(group: Sequence[_Sent], actor: Actor) -> None:
    with editing_all([sent.adoption.pk for sent in group], actor) as edits:
        for sent in group:
            edit = edits[sent.adoption.pk]
            if isinstance(sent.result, dict):  # even if superseded: a release needs to know this object
                _note_created(edit, sent.result)
            elif is_superseded(sent.adoption, edit.adoption):
                continue
            elif sent.result:
                wait_for_delivery(edit, sent.result)
            elif sent.is_absent:
                edit.update(presence=Presence.ABSENT)


def _note_created(edit: Edit, obj: KubeObject) -> None:
    note(edit, edit.adoption.crs[0], obj)
    if edit.adoption.state == State.QUEUED:
        edit.update(applied_at=timezone.now(), due_at=None, attempts=0)
        edit.move(State.WAITING, NO_ANSWER_YET.diagnosis)
        reconcile_state(edit)
