"""Finds the cause that a controller's status does not show, by what adoptui has seen itself."""

from contextlib import suppress

from adoptui.adoptions import diagnoses
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.controller import obstacle_to
from adoptui.kube import KubeError
from adoptui.mechanisms import Diagnosis, Outcome, Verdict
from adoptui.mechanisms.diagnoses import (
    CONTROLLER_ERROR,
    NOT_FOUND_IN_AWS,
    RECREATED,
    WRONG_RESOURCE,
    gone_from_aws,
    replaced_in_aws,
)
from adoptui.mechanisms.verdict import failed


def in_light_of_aws(adoption: Adoption, verdict: Verdict) -> Verdict:
    """ACK goes on reporting success after the resource is deleted, so our own look counts for more."""
    row, seen = adoption.resource, adoption.crs[-1].observation
    fault = verdict.diagnosis.code if verdict.diagnosis and verdict.outcome is Outcome.FAILED else None
    if row.gone_at and fault in (None, NOT_FOUND_IN_AWS, CONTROLLER_ERROR):
        return failed(gone_from_aws(row.as_aws()))
    if fault in (WRONG_RESOURCE, RECREATED) and seen and seen.arn in (row.former_arns or ()):
        return failed(gone_from_aws(row.as_aws()) if row.gone_at else replaced_in_aws(row.as_aws(), seen.arn))
    return verdict


def of_silence(adoption: Adoption, aws_trouble: str = "") -> Diagnosis:
    """Asks the cluster what keeps the controller from answering."""
    with suppress(KubeError):
        if obstacle := obstacle_to(adoption):
            return diagnoses.controller_hindered(adoption.crs[0], obstacle.cause, obstacle.fix)
    return diagnoses.controller_silent(adoption, aws_trouble)
