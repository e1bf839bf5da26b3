"""Turns what is known of an adoption's CRs and AWS resource into its state."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from adoptui.adoptions import diagnoses
from adoptui.adoptions.models import ENDED, Adoption, State
from adoptui.adoptions.transitions import locked, mirror, move, update
from adoptui.audit.actors import Actor
from adoptui.inventory.models import Resource
from adoptui.inventory.store import chunks
from adoptui.mechanisms import Diagnosis, Observation, Outcome, Verdict
from adoptui.mechanisms.diagnoses import CREATED_INSTEAD, not_found_in_aws
from adoptui.mechanisms.verdict import failed

TRACKED = (State.WAITING, State.ADOPTED, State.DEGRADED, State.FAILED)


def silence() -> timedelta:
    return timedelta(seconds=settings.SILENCE_SECONDS)


def settle(adoption: Adoption, actor: Actor, *, if_silent: Diagnosis | None = None) -> None:
    """Move a locked adoption to the state that the evidence supports.

    `if_silent` is given once the controller's silence has lasted too long.
    """
    verdict = verdict_on(adoption)
    if verdict is None or adoption.state not in TRACKED or _failure_stands(adoption, verdict):
        return
    if verdict.outcome is Outcome.SILENT:
        if if_silent:
            verdict = failed(if_silent)
        elif adoption.diagnosis_code == diagnoses.CONTROLLER_SILENT:
            return
        elif adoption.due_at is None:
            update(adoption, due_at=timezone.now() + silence())
    state = _state_for(verdict.outcome, was_adopted=adoption.adopted_at is not None)
    move(adoption, actor, state, None if state == State.ADOPTED else verdict.diagnosis)


def verdict_on(adoption: Adoption) -> Verdict | None:
    """None if the CR was never created."""
    for cr in adoption.crs:
        if cr.lost or (cr.observation and cr.observation.deleting):
            return failed(diagnoses.deleted_outside(cr))
    if adoption.crs[0].observation is None:
        return None
    resource = adoption.resource.as_aws()
    verdict = adoption.adapter.verdict([cr.observation or Observation() for cr in adoption.crs], resource)
    # ACK goes on reporting success after the resource is deleted, so our own look counts for more.
    if adoption.resource.gone_at and verdict.outcome is not Outcome.FAILED:
        return failed(not_found_in_aws(resource, who="adoptui"))
    return verdict


def follow_inventory(changed: list[Resource]) -> None:
    """Judge again the adoptions of resources that a scan added, altered or missed."""
    actor = Actor.system("scanner")
    for chunk in chunks(changed):
        holders = Adoption.objects.filter(fingerprint__in=[resource.fingerprint for resource in chunk])
        for adoption_id in list(holders.exclude(state__in=ENDED).values_list("pk", flat=True)):
            with locked(adoption_id) as adoption:
                settle(adoption, actor)
                mirror(adoption)


def _failure_stands(adoption: Adoption, verdict: Verdict) -> bool:
    """Failures that later evidence must not hide: a stray AWS resource, and a release left undone."""
    if adoption.diagnosis_code == CREATED_INSTEAD:
        return verdict.outcome is not Outcome.CONFIRMED
    return adoption.diagnosis_code == diagnoses.RELEASE_FAILED


def _state_for(outcome: Outcome, *, was_adopted: bool) -> State:
    if outcome is Outcome.CONFIRMED or (was_adopted and outcome is Outcome.SETTLING):
        return State.ADOPTED
    if was_adopted:
        return State.DEGRADED
    return State.FAILED if outcome is Outcome.FAILED else State.WAITING
