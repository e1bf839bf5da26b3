"""Rows written directly, for tests to which AWS and the cluster do not matter."""

import uuid

from adoptui.adoptions.edits import mirror
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.clusters.models import Cluster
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
    CustomResource.objects.create(adoption=adoption, group="ecs.services.k8s.aws", plural="services", **place)
    mirror(adoption)
    return adoption
