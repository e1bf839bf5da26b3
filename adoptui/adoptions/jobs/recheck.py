"""The job of a tracked adoption: a look in AWS, where the cluster's word is missing or in doubt."""

from datetime import datetime

from django.db.models import Max
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.edits import editing
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.adoptions.queries import load_adoption
from adoptui.adoptions.states import TRACKED, Mode
from adoptui.adoptions.status import causes
from adoptui.adoptions.status.evaluate import is_in_doubt, reconcile_state, silence, verdict_on
from adoptui.adoptions.status.observations import refresh
from adoptui.audit.actors import Actor
from adoptui.aws import AwsError
from adoptui.inventory.resolve import recheck
from adoptui.mechanisms import Outcome


def recheck_adoption(adoption: Adoption, actor: Actor) -> None:
    if_silent = due_at = None
    # It may be our watch that is silent. An attached CR gets its label here, and may have changed unwatched.
    if adoption.attached_at or _is_silent(adoption):
        for cr in adoption.crs:
            refresh(cr, actor)
        adoption = load_adoption(adoption.pk)
    if _is_silent(adoption) and not (due_at := _patient_until(adoption)):
        if_silent = causes.of_silence(adoption)
    if if_silent or is_in_doubt(adoption):
        try:
            recheck(adoption.resource)
        except AwsError as error:
            if_silent = if_silent and causes.of_silence(adoption, error.message)
    if (
        adoption.mode == Mode.MANAGE
        and (verdict := verdict_on(adoption))
        and verdict.outcome is Outcome.SETTLING
    ):
        if_silent = diagnoses.not_settled(adoption.crs[-1], may_write=True)
    with editing(adoption.pk, actor) as edit:
        if edit.adoption.state in TRACKED and not edit.adoption.is_under_way:
            edit.update(due_at=due_at, attempts=0)
            reconcile_state(edit, if_silent=if_silent)


def _is_silent(adoption: Adoption) -> bool:
    verdict = verdict_on(adoption)
    return verdict is not None and verdict.outcome is Outcome.SILENT


def _patient_until(adoption: Adoption) -> datetime | None:
    """A controller takes one CR of a kind at a time, so one that is answering older CRs is not silent."""
    cr, applied_at = adoption.crs[0], adoption.applied_at or adoption.created_at
    same_kind = CustomResource.objects.filter(
        active=True, cluster=cr.cluster_id, group=cr.group, kind=cr.kind
    )
    last_answer = same_kind.filter(adoption__applied_at__lt=applied_at).aggregate(at=Max("answered_at"))["at"]
    deadline = max(applied_at, last_answer or applied_at) + silence()
    return deadline if deadline > timezone.now() else None
