"""Which clusters do not answer, and since when. No cluster is polled while it is well."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.utils import timezone

from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.core.rows import update_if_any
from adoptui.jobs.app import CHECK_CLUSTER, wake
from adoptui.kube import SignInFailed, Unreachable, client_for

CODES = (Unreachable.code, SignInFailed.code)


def lost(cluster: Cluster) -> dict[str, Any]:
    """The fields of a cluster that has just failed to answer."""
    heard = (cluster.client.transport.liveness.answered_at, cluster.answered_at, cluster.checked_at)
    return {"reachable": False, "answered_at": max(filter(None, heard), default=None)}


def note_lost(cluster_id: int, context: str) -> None:
    """For a watch, which knows best when the cluster last spoke."""
    row = Cluster.objects.filter(pk=cluster_id)
    update_if_any(row.filter(reachable=True), reachable=False)
    if heard_at := client_for(context).transport.liveness.answered_at:
        update_if_any(row.filter(Q(answered_at=None) | Q(answered_at__lt=heard_at)), answered_at=heard_at)


def note_answer(cluster_id: int) -> None:
    row = Cluster.objects.filter(pk=cluster_id, reachable=False)
    update_if_any(row, reachable=True, answered_at=timezone.now(), error="")


def schedule_health_check(cluster: Cluster) -> None:
    """For whoever got no answer, and may not write or wait. A check decides."""
    if cluster.reachable:
        wake(CHECK_CLUSTER, cluster.pk)


def is_cut_off(problems: Iterable[Problem]) -> bool:
    return any(problem.code in CODES for problem in problems)


def check_lost() -> None:
    for pk in Cluster.objects.filter(reachable=False).values_list("pk", flat=True):
        wake(CHECK_CLUSTER, pk)
