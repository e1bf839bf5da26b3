"""Rows written straight to the database, for pages that need no AWS and no cluster."""

import uuid

from django.utils import timezone

from adoptui.adoptions.edits import mirror
from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.batches.models import Batch
from adoptui.catalog import AwsResource
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Account, Scan
from adoptui.inventory.store import store_one
from adoptui.mechanisms import ack

ACCOUNT_ID = "123456789012"

ADOPTING = {ack.ADOPTION_POLICY: "adopt", ack.ADOPTION_FIELDS: '{"name": "assets"}', **ack.GUARDS}


def make_account(name="shop"):
    defaults = {"account_id": ACCOUNT_ID, "partition": "aws", "regions": ["us-east-1"]}
    return Account.objects.get_or_create(name=name, defaults=defaults)[0]


def make_cluster(name="prod", **fields):
    defaults = {"context": "no-such-context", "checked_at": timezone.now(), **fields}
    return Cluster.objects.get_or_create(name=name, defaults=defaults)[0]


def make_resource(name, type_name="s3.Bucket", region="us-east-1", **fields):
    arn = f"arn:aws:s3:::{name}"
    found = AwsResource(type_name, ACCOUNT_ID, region, arn, name, {"name": name}, **fields)
    return store_one(make_account(), found)


def make_scan(state="done", **fields):
    finished_at = None if state in ("queued", "running") else timezone.now()
    scope = {"account": make_account(), "regions": ["us-east-1"], "types": []}
    return Scan.objects.create(state=state, finished_at=finished_at, **scope, **fields)


def make_adoption(resource, state="adopted", reason=None, mechanism="ack", **fields):
    place = {"cluster": make_cluster(), "namespace": "shop", "name": uuid.uuid4().hex}
    adoption = Adoption.objects.create(
        resource=resource,
        fingerprint=resource.fingerprint,
        mechanism=mechanism,
        scope="namespaced",
        manifest={
            "apiVersion": "s3.services.k8s.aws/v1alpha1",
            "kind": "Bucket",
            "metadata": {"name": "assets", "annotations": ADOPTING | {"name": resource.name}},
        },
        state=state,
        diagnosis=reason and {"code": "controller_error", "message": reason, "fix": f"Mend: {reason}"},
        presence="absent" if state == "queued" else "sent",
        **place,
        **fields,
    )
    CustomResource.objects.create(adoption=adoption, kind="Bucket", plural="buckets", file="a.yaml", **place)
    mirror(adoption)
    return adoption


def make_batch(**fields):
    counts = {"max_in_flight": 100, "pause_after_failures": 10, "total": 0, "skipped_count": 0}
    return Batch.objects.create(cluster=make_cluster(), source="a filter", **counts | fields)


def denial(action, type_name="kms.Key"):
    error = {"code": "access_denied", "field": "types", "message": f"AWS denied {action}."}
    return {**error, "action": action, "type": type_name, "region": "us-east-1"}
