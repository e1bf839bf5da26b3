"""A baseline's job. It reads AWS after an adoption or a change of the spec, and for pending evidence."""

from dataclasses import dataclass
from uuid import UUID

from adoptui.adoptions.drift import leftovers
from adoptui.adoptions.drift.baselines import note_spec, written_by_others
from adoptui.adoptions.drift.compare import WATCHED, baseline_of, compare
from adoptui.adoptions.edits import Edit, editing
from adoptui.adoptions.evidence import proof
from adoptui.adoptions.models import Adoption, Baseline, Evidence
from adoptui.adoptions.queries import load_adoption
from adoptui.adoptions.states import Mode, State
from adoptui.adoptions.status import observations
from adoptui.adoptions.status.evaluate import is_at_rest
from adoptui.audit.actors import Actor
from adoptui.catalog.configuration import Unread
from adoptui.configuration import snapshots
from adoptui.configuration.models import Snapshot
from adoptui.core.rows import save_fields
from adoptui.jobs.leases import MAX_ATTEMPTS, claim
from adoptui.kube import KubeError
from adoptui.mechanisms import KubeObject, Observation


def advance(adoption_id: UUID | str) -> None:
    with claim(Baseline.objects.all(), adoption_id) as claimed:
        if claimed is None:
            return
        row = Baseline.objects.filter(pk=claimed.pk, due_at=claimed.due_at)  # else it is due once more
        is_done = claimed.attempts > MAX_ATTEMPTS  # then it is left to the next scan
        try:
            is_done = is_done or _look(load_adoption(claimed.pk), Actor.system("worker"))
        except KubeError:
            is_done = False
        finally:
            row.update(
                **({"due_at": None, "attempts": 0} if is_done else {"due_at": claimed.next_attempt_at()})
            )


@dataclass(frozen=True)
class _Occasion:
    """Why AWS is read, as things stood just before. So AWS is at least as far as the CR said."""

    adoption: Adoption
    generation: int
    is_first: bool
    new_cr: KubeObject | None  # a managed one, whose spec its controller has filled from AWS
    settled_cr: KubeObject | None  # whose controller has enforced a change of the spec
    evidence: Evidence | None


def _look(adoption: Adoption, actor: Actor) -> bool:
    """False if AWS could not be read."""
    if adoption.state in (State.AWAITING_APPROVAL, State.WAITING):
        # A promotion through Git goes by a read from before the controller's, and a scan may have made none.
        is_known = snapshots.current().filter(resource=adoption.resource_id).exists()
        return is_known or not isinstance(proof.read_now(adoption), Unread)
    is_managed = _is_watched(adoption) and adoption.mode == Mode.MANAGE
    obj = observations.refresh(adoption.crs[-1], actor) if is_managed else None
    with editing(adoption.pk, actor) as edit:
        occasion = _follow_cr(edit, obj) if _is_watched(edit.adoption) else None
    if occasion is None:
        return True
    reading = proof.read_now(adoption)
    left = written_by_others(adoption) if occasion.is_first and not is_managed else None
    with editing(adoption.pk, actor) as edit:
        if _is_watched(edit.adoption):
            _take_in(edit, occasion, reading, left)
    return not isinstance(reading, Unread)


def _follow_cr(edit: Edit, obj: KubeObject | None) -> _Occasion | None:
    adoption, baseline = edit.adoption, baseline_of(edit)
    new_cr = obj if obj and obj["metadata"]["uid"] != baseline.uid else None
    if new_cr and not is_at_rest(adoption):
        return None  # the watcher tells when it is
    if obj or adoption.mode == Mode.OBSERVE:
        leftovers.follow(edit, baseline, obj)
    if obj and not new_cr:
        note_spec(adoption, baseline, obj)
    elif adoption.mode == Mode.OBSERVE and baseline.awaited:  # its controller will never enforce that
        save_fields(baseline, awaited=[])
    has_settled = obj and not new_cr and baseline.awaited and _has_enforced(adoption, obj, baseline.stamp)
    is_first, evidence = baseline.taken_at is None, proof.awaiting_a_read(adoption)
    if is_first or new_cr or has_settled or evidence:
        return _Occasion(
            adoption, baseline.generation, is_first, new_cr, obj if has_settled else None, evidence
        )
    # A scan leaves its read uncompared while the spec has changed unread.
    for snapshot in (
        snapshots.current().filter(resource=adoption.resource_id).exclude(pk=baseline.compared or 0)
    ):
        compare(edit, baseline, snapshot)
    return None


def _take_in(edit: Edit, occasion: _Occasion, reading: proof.Reading, left: list[str] | None) -> None:
    adoption, baseline = occasion.adoption, baseline_of(edit)
    if occasion.evidence:
        is_over = adoption.mode == Mode.OBSERVE or is_at_rest(adoption)
        proof.conclude(edit, occasion.evidence, reading, is_at_rest=is_over, edited=baseline.awaited)
    if not isinstance(reading, Snapshot):
        return
    if baseline.taken_at:  # a scan may have compared a later read meanwhile
        reading = snapshots.current().get(resource=adoption.resource_id)
    if left:
        save_fields(baseline, left=left)
    if occasion.new_cr:
        note_spec(adoption, baseline, occasion.new_cr)
    compare(edit, baseline, reading, is_in_spec=bool(occasion.new_cr), follows_spec=bool(occasion.settled_cr))
    if occasion.settled_cr and baseline.generation == occasion.generation:
        save_fields(baseline, awaited=[], stamp=Observation.of(occasion.settled_cr).stamp)


def _is_watched(adoption: Adoption) -> bool:
    return adoption.state in WATCHED and not adoption.is_under_way


def _has_enforced(adoption: Adoption, obj: KubeObject, stamp_before: str) -> bool:
    seen = adoption.adapter.observe(obj, adoption.resource.rtype)
    return is_at_rest(adoption) and bool(adoption.control.has_taken_over(seen, 0, stamp_before))
