"""Rows written directly, for tests to which AWS and the cluster do not matter."""

import uuid

from django.utils import timezone

from adoptui.adoptions.drift.compare import follow_reads
from adoptui.adoptions.edits import mirror
from adoptui.adoptions.models import Adoption, CustomResource, Evidence
from adoptui.catalog.configuration import Configuration
from adoptui.clusters.models import Cluster
from adoptui.configuration import snapshots
from adoptui.inventory import search, triage
from adoptui.inventory.models import Account, Resource, Scan, Tag


def an_account(name="shop.prod"):
    defaults = {"account_id": "123456789012", "partition": "aws", "regions": ["us-east-1"]}
    return Account.objects.get_or_create(name=name, defaults=defaults)[0]


def a_cluster(name="main.eu"):
    return Cluster.objects.get_or_create(name=name, context="no-such-context")[0]


def a_scan(**fields):
    return Scan.objects.create(account=an_account(), regions=["us-east-1"], types=[], **fields)


def a_resource(name="web", *, account="shop.prod", **fields):
    defaults = {
        "type": "ecs.Service",
        "region": "us-east-1",
        "identity": {"name": name, "cluster": "prod"},
        "arn": f"arn:aws:ecs:us-east-1:123456789012:service/prod/{name}",
        "fingerprint": uuid.uuid4().hex,
    }
    row = Resource.objects.create(
        account=an_account(account), name=name, search_text=name, **defaults | fields
    )
    Tag.objects.bulk_create(Tag(resource=row, key=key, value=value) for key, value in row.tags.items())
    search.index([row])
    triage.refresh([row.fingerprint])
    return row


def an_adoption(name="web", *, cluster="main.eu", **fields):
    resource = a_resource(name)
    place = {"cluster": a_cluster(cluster), "namespace": "shop", "name": name}
    adoption = Adoption.objects.create(
        resource=resource,
        fingerprint=resource.fingerprint,
        mechanism="ack",
        scope="namespaced",
        manifest={"kind": "Service"},
        requested_by="operator",
        **place,
        **fields,
    )
    CustomResource.objects.create(
        adoption=adoption, group="ecs.services.k8s.aws", plural="services", file="a.yaml", **place
    )
    mirror(adoption)
    return adoption


def a_read(resource, *unread, **settings):
    """As if AWS had just given these settings."""
    snapshot = snapshots.record(resource, Configuration(settings, unread), timezone.now())
    follow_reads([resource.pk])
    return snapshot


def a_drift(adoption, before, after, *, is_enforced=False):
    for settings in (before, after):
        a_read(adoption.resource, **settings)
    adoption.drift.update(is_enforced=is_enforced)
    return adoption.drift.first()


def some_evidence(adoption, verdict="unchanged", **fields):
    now = timezone.now()
    times = {
        "read_before_at": now,
        "handed_over_at": now,
        "concluded_at": None if verdict == "pending" else now,
    }
    tag = {"field": "Tags.services.k8s.aws/namespace", "before": None, "after": "shop"}
    usual = {"requested_by": "ana", "approved_by": "ben", "compared": 12, "expected": [tag]}
    return Evidence.objects.create(adoption=adoption, verdict=verdict, **times | usual | fields)
