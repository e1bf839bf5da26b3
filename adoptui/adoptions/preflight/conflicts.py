"""CRs that somebody else made for a resource while its adoption was held up."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import State
from adoptui.mechanisms import Diagnosis
from adoptui.owners.checks import ALREADY_ADOPTED, problems_for

# The look lists each kind in every cluster, so it is not repeated sooner.
PREFLIGHT_HOLDS = timedelta(minutes=10)


def conflicts_since_preflight(adoptions: Iterable[Adoption]) -> dict[UUID, Diagnosis]:
    """For those that must not get their CR. Call it outside a transaction, and once for many."""
    since = timezone.now() - PREFLIGHT_HOLDS
    return _conflicts([a for a in adoptions if a.applied_at or a.approved_by or a.created_at < since])


def conflicts_at_approval(adoptions: QuerySet[Adoption]) -> dict[UUID, Diagnosis]:
    """For those that an approval hands straight to Git, with no job to look first."""
    rows = adoptions.filter(state=State.AWAITING_APPROVAL, delivery__in=THROUGH_GIT)
    return _conflicts(list(rows.select_related("resource").prefetch_related("cluster", "resource__account")))


def _conflicts(held_up: list[Adoption]) -> dict[UUID, Diagnosis]:
    if not held_up:
        return {}
    bound_for = {adoption.cluster.name for adoption in held_up}
    problems = problems_for([adoption.resource.as_aws() for adoption in held_up], bound_for=bound_for)
    return {
        adoption.pk: Diagnosis(error.code, error.message, "Then retry, or else cancel this adoption.")
        for adoption in held_up
        for error in problems[adoption.fingerprint][0]
        if error.code == ALREADY_ADOPTED
    }
