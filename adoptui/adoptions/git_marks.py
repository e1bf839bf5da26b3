"""Refuses a direct change to a CR that Flux or Argo CD applies, since Git would undo it."""

from contextlib import suppress

from adoptui.adoptions.models import ENDED, Adoption
from adoptui.adoptions.status.observations import fetch
from adoptui.core.problems import Conflict, Problem
from adoptui.kube import KubeError
from adoptui.mechanisms.appliers import applier_of

DELIVERED_BY_GIT = "delivered_by_git"


def last_applier(adoption: Adoption) -> str:
    """The tool whose marks were last seen on one of its CRs, or nothing."""
    seen = (cr.observation for cr in adoption.crs)
    return next(
        (observation.applied_by for observation in seen if observation and observation.applied_by), ""
    )


def live_applier(adoption: Adoption) -> str:
    """The watch can lag a commit by a moment. This asks the cluster, so call it outside a transaction."""
    if adoption.state not in ENDED and (adoption.may_exist or adoption.by_git) and adoption.cluster.reachable:
        with suppress(KubeError):
            objects = filter(None, map(fetch, adoption.crs))
            return next(filter(None, map(applier_of, objects)), "")
    return last_applier(adoption)


def require_direct(adoption: Adoption, *, live: bool) -> None:
    if not adoption.by_git and (tool := (live_applier if live else last_applier)(adoption)):
        message = (
            f"{tool} applies {adoption.crs[-1]}, and would undo a direct change. "
            "Switch the delivery to gitops, and then make the change through Git."
        )
        raise Conflict(Problem(DELIVERED_BY_GIT, "delivery", message))
