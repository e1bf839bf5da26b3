"""Follows the inventory and the clusters, which are layers below and cannot call this one."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from adoptui import aws
from adoptui.aws.scans import REGION_DISABLED
from adoptui.catalog import get_type
from adoptui.clusters import services as clusters
from adoptui.clusters.models import Cluster
from adoptui.inventory import scans, store
from adoptui.inventory.models import Account, Resource, Scan
from adoptui.owners import cloudformation, keys
from adoptui.owners.kubernetes import controllers, readings
from adoptui.owners.models import Claim
from adoptui.owners.services import match_resources, replace_claims


@receiver(store.stored)
def match_stored(account: Account, rows: list[Resource], **_: Any) -> None:
    match_resources(rows, account)


@receiver(scans.listed)
def read_owners(scan: Scan, connection: aws.Connection, **_: Any) -> None:
    controllers.match_dependents(scan.account)
    disabled = {entry["region"] for entry in scan.skipped if entry["code"] == REGION_DISABLED}
    cloudformation.read_account(scan.account, connection, [r for r in scan.regions if r not in disabled])
    if scan.is_scheduled:  # the clusters have a schedule of their own, however many accounts there are
        return
    rows = scan.account.resources.filter(type__in=scan.types) if scan.types else scan.account.resources
    if families := {
        keys.family_of(get_type(t)) for t in rows.order_by().values_list("type", flat=True).distinct()
    }:
        for cluster in Cluster.objects.all():
            readings.read_cluster(cluster, keys.types_in(families))


@receiver(clusters.checked)
def read_checked(cluster: Cluster, **_: Any) -> None:
    readings.read_soon(cluster)


@receiver(pre_delete, sender=Cluster)
def drop_claims(instance: Cluster, **_: Any) -> None:
    """The cascade would delete them too, but not tell the inventory."""
    replace_claims(Claim.objects.filter(cluster=instance), [])
