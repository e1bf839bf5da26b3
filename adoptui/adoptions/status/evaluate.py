"""Turns what is known of an adoption's CRs and AWS resource into its state."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.delivery import delivery_of
from adoptui.adoptions.edits import Edit, editing_all
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.promotion import pending
from adoptui.adoptions.states import ENDED, TRACKED, Mode, State
from adoptui.adoptions.status import causes
from adoptui.audit.actors import Actor
from adoptui.core.rows import chunks
from adoptui.inventory.models import Resource
from adoptui.mechanisms import Diagnosis, Observation, Outcome, Verdict
from adoptui.mechanisms.diagnoses import CREATED_INSTEAD, WRONG_RESOURCE
from adoptui.mechanisms.verdict import failed


def silence() -> timedelta:
    return timedelta(seconds=settings.SILENCE_SECONDS)


def reconcile_state(edit: Edit, *, if_silent: Diagnosis | None = None) -> None:
    """Moves the adoption to the state that the evidence supports.

    `if_silent` is given once the controller's silence has lasted too long.
    """
    adoption = edit.adoption
    verdict = verdict_on(adoption)
    if verdict is None or adoption.state not in TRACKED or _failure_stands(adoption, verdict):
        return
    if adoption.is_under_way and verdict.outcome is not Outcome.FAILED:
        return  # the pending action's job says how things stand
    _follow_outside_demotion(edit)
    if verdict.outcome is Outcome.SETTLING and if_silent and if_silent.code == diagnoses.NOT_SETTLED:
        verdict = failed(if_silent)
    elif verdict.outcome is Outcome.SETTLING and adoption.diagnosis_code == diagnoses.NOT_SETTLED:
        return
    elif verdict.outcome is Outcome.SILENT:
        if if_silent:
            verdict = failed(if_silent)
        elif adoption.diagnosis_code == diagnoses.CONTROLLER_SILENT:
            return
        elif adoption.due_at is None:
            edit.update(due_at=timezone.now() + silence())
    state = _state_for(verdict.outcome, adoption)
    edit.update(unintended_resource=_unintended_in(verdict))
    if verdict.outcome is not Outcome.FAILED:
        edit.update(export_hold="")  # Git has delivered it after all, and must not prune it
    edit.move(state, None if state == State.ADOPTED else verdict.diagnosis)


def verdict_on(adoption: Adoption) -> Verdict | None:
    """None if the CR was never created, or is meant to be absent."""
    for cr in adoption.crs:
        if cr.lost or (cr.observation and cr.observation.deleting):
            return _verdict_on_absence(adoption, cr)
    if adoption.crs[0].observation is None:
        return None
    resource = adoption.resource.as_aws()
    verdict = adoption.adapter.verdict([cr.observation or Observation() for cr in adoption.crs], resource)
    if (danger := _danger_in(adoption)) and not _unintended_in(verdict):
        return failed(danger)
    if adoption.changed_by_handover and not adoption.is_under_way and not adoption.resource.gone_at:
        return failed(diagnoses.changed_by_handover(adoption))
    return causes.in_light_of_aws(adoption, verdict)


def is_at_rest(adoption: Adoption) -> bool:
    """Whether the controller has written all that it will."""
    verdict, seen = verdict_on(adoption), adoption.crs[-1].observation
    if verdict is None or seen is None:
        return False
    is_only_reading = verdict.outcome is Outcome.SETTLING and adoption.control.only_reads_on(seen)
    return verdict.outcome is Outcome.CONFIRMED or is_only_reading


def is_in_doubt(adoption: Adoption) -> bool:
    """Whether what we know of the AWS resource may be out of date, so that only a new look can settle it."""
    # A resource that was made again has a new ARN. Another registration of its account may have missed it.
    rows = Resource.objects.filter(fingerprint=adoption.fingerprint)
    return adoption.diagnosis_code == WRONG_RESOURCE or rows.exclude(gone_at=None).exists()


def follow_inventory(changed: list[Resource]) -> None:
    """Judge again the adoptions of resources that a scan added, altered or missed."""
    actor = Actor.system("scanner")
    for chunk in chunks(changed):
        holders = Adoption.objects.filter(fingerprint__in=[resource.fingerprint for resource in chunk])
        ids = list(holders.exclude(state__in=ENDED).values_list("pk", flat=True))
        if not ids:
            continue
        with editing_all(ids, actor) as edits:
            for edit in edits.values():
                reconcile_state(edit)
                edit.needs_mirroring = True  # the scan may have added a row for it
                adoption = edit.adoption
                if adoption.resource not in chunk and adoption.state in TRACKED and is_in_doubt(adoption):
                    edit.schedule()


def _verdict_on_absence(adoption: Adoption, cr: CustomResource) -> Verdict | None:
    if pending.expects_absence(adoption):
        return None
    if cr.is_removal_asked and not delivery_of(adoption).is_direct:
        purpose = " again, since the promotion that had it removed has ended"
        return Verdict(Outcome.PENDING, diagnoses.awaiting_commit(cr, purpose))
    return failed(diagnoses.deleted_outside(cr))


def _danger_in(adoption: Adoption) -> Diagnosis | None:
    """Every CR must only observe. Once promoted, the kind's own must still retain, and have a spec."""
    for cr in reversed(adoption.crs):
        if (seen := cr.observation) is None or _only_observes(adoption, seen):
            continue
        if cr is not adoption.crs[-1] or not pending.may_manage(adoption):
            return diagnoses.guards_removed(cr, can_restore=delivery_of(adoption).is_direct)
        if not seen.has_spec:
            return diagnoses.empty_spec(cr)
        if not (seen.retained or adoption.lacks_guards):
            return diagnoses.retention_removed(cr)
        if seen.redacted:
            return diagnoses.redacted_and_managing(cr)
    return None


def _only_observes(adoption: Adoption, seen: Observation) -> bool:
    return seen.guarded or (adoption.lacks_guards and not seen.may_write)


def _follow_outside_demotion(edit: Edit) -> None:
    adoption, seen = edit.adoption, edit.adoption.crs[-1].observation
    if (
        adoption.mode == Mode.MANAGE
        and not adoption.pending_action
        and seen
        and _only_observes(adoption, seen)
    ):
        pending.set_mode(edit, Mode.OBSERVE, "The custom resource was found to be observe-only.")


def _unintended_in(verdict: Verdict) -> str:
    return (
        verdict.diagnosis.message if verdict.diagnosis and verdict.diagnosis.code == CREATED_INSTEAD else ""
    )


def _failure_stands(adoption: Adoption, verdict: Verdict) -> bool:
    """Failures that later evidence must not hide: a release left undone, and an unintended AWS resource."""
    has_created = bool(adoption.unintended_resource) and verdict.outcome is not Outcome.CONFIRMED
    return has_created or adoption.diagnosis_code == diagnoses.RELEASE_FAILED


def _state_for(outcome: Outcome, adoption: Adoption) -> State:
    if outcome is Outcome.CONFIRMED or (outcome is Outcome.SETTLING and adoption.state == State.ADOPTED):
        return State.ADOPTED
    if adoption.adopted_at or adoption.state in (State.ADOPTED, State.DEGRADED):
        return State.DEGRADED
    return State.FAILED if outcome is Outcome.FAILED else State.WAITING
