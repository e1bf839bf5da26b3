"""Reads which resources the CRs of a cluster hold, for the inventory to show."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from adoptui.catalog import ResourceType, all_types
from adoptui.clusters.models import Cluster
from adoptui.clusters.reachability import schedule_health_check
from adoptui.core.problems import counted
from adoptui.jobs.app import wake
from adoptui.kube import KubeError
from adoptui.owners.kubernetes.listings import Listed, foreign_claims, holders_of, list_kind
from adoptui.owners.models import Claim, ClusterReading
from adoptui.owners.services import replace_claims

READ_CLUSTER = "owners.read_cluster"
READ_FAMILY = "owners.read_family"
INTERVAL = timedelta(minutes=30)
RETRY_AFTER = timedelta(minutes=5)  # also if a worker dies while it reads


def read_soon(cluster: Cluster) -> None:
    ClusterReading.objects.update_or_create(cluster=cluster, defaults={"due_at": timezone.now()})
    wake(READ_CLUSTER, cluster.pk)


def catch_up_soon(cluster_id: int, family: str) -> None:
    """For one who has seen that the stored claims of a kind are out of date, and may not write."""
    wake(READ_FAMILY, f"{cluster_id} {family}")


def wake_due() -> None:
    for pk in Cluster.objects.exclude(reading__due_at__gt=timezone.now()).values_list("pk", flat=True):
        wake(READ_CLUSTER, pk)


def read_if_due(cluster: Cluster) -> None:
    ClusterReading.objects.get_or_create(cluster=cluster)
    reading, now = ClusterReading.objects.filter(cluster=cluster), timezone.now()
    if reading.filter(due_at__lte=now).update(due_at=now + RETRY_AFTER) and read_cluster(cluster):
        # Unless somebody has asked for another meanwhile.
        reading.filter(due_at=now + RETRY_AFTER).update(due_at=now + INTERVAL)


def read_cluster(cluster: Cluster, types: Iterable[ResourceType] | None = None) -> bool:
    """One list at a time, of each kind that it serves. False if it did not answer.

    A kind that cannot be listed keeps the claims that it had.
    """
    holders, asked_at = holders_of(all_types() if types is None else types), timezone.now()
    claimed = set(Claim.objects.filter(cluster=cluster).values_list("crd", flat=True).distinct())
    refusals: list[KubeError] = []
    try:
        groups = {holder.kind.group for holder in holders} & cluster.client.groups()
        versions = {group: cluster.client.served_versions(group) for group in groups}
        for holder in holders:
            is_served = holder.kind.plural in versions.get(holder.kind.group, ())
            try:
                listed = list_kind(cluster, holder, is_served=is_served)
            except KubeError as error:
                if not error.status:
                    raise
                refusals.append(error)
            else:
                if listed.crs or holder.kind.crd_name in claimed:
                    _store(listed)
    except KubeError as error:
        _note(cluster, error=error.message)
        schedule_health_check(cluster)
        return False
    if refusals:
        _note(cluster, error=f"{counted(len(refusals), 'kind')} could not be listed. {refusals[0].message}")
    elif types is None:
        _note(cluster, error="", read_at=asked_at)
    return not any(error.is_transient for error in refusals)


def _store(listed: Listed) -> None:
    claims = foreign_claims([listed])
    stored = Claim.objects.filter(cluster=listed.cluster, crd=listed.kind.crd_name)
    if claims or stored.exists():
        with transaction.atomic():
            if _lock(listed.cluster):
                replace_claims(stored, claims)


@transaction.atomic
def _note(cluster: Cluster, **values: object) -> None:
    if _lock(cluster):
        ClusterReading.objects.update_or_create(cluster=cluster, defaults=values)


def _lock(cluster: Cluster) -> bool:
    """False if it was removed meanwhile."""
    return bool(Cluster.objects.select_for_update().filter(pk=cluster.pk))
