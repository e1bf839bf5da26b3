"""Other people's CRs, on the real API server."""

import json
import uuid
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from adoptui.adoptions import actions
from adoptui.catalog import get_type
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import add_cluster, check_cluster
from adoptui.kube import liveness
from adoptui.kube.client import path_of
from adoptui.mechanisms import ADOPTION_LABEL, get_mechanism
from adoptui.owners.checks import problems_for, promotion_errors, promotion_warnings
from adoptui.owners.kubernetes import lookup, readings
from adoptui.owners.models import Claim, ClusterReading
from adoptui.sandbox import UNATTENDED_LABEL
from tests.adoptions.driver import codes
from tests.owners.rows import OTHER, SHOP, addresses, found, role
from tests.support.waiting import PATIENCE_SECONDS


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A slow API server is not passed over as silent."""
    monkeypatch.setattr(liveness, "QUIET_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(lookup, "DEADLINE_SECONDS", PATIENCE_SECONDS)


@pytest.fixture
def name():
    return f"held-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def bucket(account, aws, name):
    aws("s3").create_bucket(Bucket=name)
    yield found("s3.Bucket", name, arn=f"arn:aws:s3:::{name}")
    aws("s3").delete_bucket(Bucket=name)


@pytest.fixture
def by_hand(sandbox, cluster, namespace, name):
    """Creates a CR that no controller answers, and returns its path."""
    paths = []

    def create(
        type_name, mechanism=("ack", "namespaced"), annotations=None, labels=None, status=None, **body
    ):
        kind = cluster.client.served(get_mechanism(*mechanism).kinds(get_type(type_name))[0])
        place = namespace if kind.namespaced else ""
        labels = {UNATTENDED_LABEL: "", **(labels or {})}
        metadata = {"name": f"{name}-{len(paths)}", "labels": labels, "annotations": annotations or {}}
        manifest = {"apiVersion": kind.api_version, "kind": kind.kind, "metadata": metadata, **body}
        sandbox.kube.create(path_of(kind, place), manifest)
        paths.append(path_of(kind, place, metadata["name"]))
        if status:
            sandbox.kube.patch(f"{paths[-1]}/status", {"status": status})
        return paths[-1]

    yield create
    for path in paths:
        sandbox.kube.delete(path)


def bound(arn=None, account_id=SHOP, **fields):
    metadata = {"ownerAccountID": account_id, "region": "us-east-1", "arn": arn}
    return {"ackResourceMetadata": metadata, **fields}


def observing(by_hand, type_name, name, scope="cluster", **for_provider):
    spec = {"managementPolicies": ["Observe"], "forProvider": for_provider}
    return by_hand(type_name, ("crossplane", scope), {"crossplane.io/external-name": name}, spec=spec)


def verdict(resource):
    return tuple(map(codes, problems_for([resource.as_aws()])[resource.fingerprint]))


def read(cluster, *types):
    assert readings.read_cluster(cluster, map(get_type, types))


def test_a_second_cr_is_refused_at_once_and_allowed_once_the_first_is_gone(adopter, bucket, by_hand, sandbox):
    assert codes(adopter.preview(bucket.arn).errors) == []
    path = by_hand("s3.Bucket", status=bound(bucket.arn))
    (error,) = adopter.preview(bucket.arn, name=f"{bucket.name}-0").errors  # its name is not the trouble
    assert error.code == "already_adopted"
    assert (
        f"Bucket.s3.services.k8s.aws {adopter.namespace}/{bucket.name}-0 in the cluster sandbox"
        in error.message
    )
    read(Cluster.objects.get(), "s3.Bucket")
    sandbox.kube.delete(path)
    assert codes(adopter.preview(bucket.arn).errors) == []


@pytest.mark.parametrize("scope", ["cluster", "namespaced"])
def test_crossplane_holds_by_external_name_and_parent(by_hand, name, scope):
    blue, green = (found("ecs.Service", name, cluster=parent) for parent in ("blue", "green"))
    elsewhere = found("ecs.Service", name, region="eu-west-1", cluster="blue")
    observing(by_hand, "ecs.Service", name, scope, region="us-east-1", cluster="blue")
    assert [verdict(row) for row in (blue, green, elsewhere)] == [
        (["already_adopted"], []),
        ([], []),
        ([], []),
    ]


def test_a_name_without_an_account_is_only_a_doubt_among_several_accounts(by_hand, cluster, name):
    ours, theirs = role(name), role(name, OTHER)
    observing(by_hand, "iam.Role", name)
    assert verdict(ours) == ([], ["maybe_adopted"])
    by_hand("iam.Role", status=bound(theirs.arn, OTHER))
    read(cluster, "iam.Role")
    assert (len(addresses(ours)), len(addresses(theirs))) == (0, 1)
    assert verdict(theirs)[0] == ["already_adopted"]


def test_ack_holds_by_status_id_and_by_adoption_fields(by_hand, name):
    vpc, worker = found("ec2.VPC", f"vpc-{name[-8:]}"), role(name)
    by_hand("ec2.VPC", status=bound(vpcID=vpc.name))
    by_hand("iam.Role", annotations={"services.k8s.aws/adoption-fields": json.dumps({"name": name})})
    by_hand("iam.Role", annotations={"services.k8s.aws/adoption-fields": "["})
    assert verdict(vpc) == verdict(worker) == (["already_adopted"], [])


def test_our_own_cr_never_counts_even_through_a_second_registration(adopter, bucket, actor, api):
    twin = add_cluster(actor=actor, name="twin")
    adoption = adopter.adopted(bucket.arn)
    for cluster in (adoption.cluster, twin):
        read(cluster, "s3.Bucket")
    assert (verdict(bucket), promotion_warnings(bucket.as_aws()), addresses(bucket)) == (([], []), [], [])
    (owner,) = api.get(f"resources/{bucket.pk}/").json()["owners"]
    assert (owner["kind"], owner["name"], owner["adoption"]) == ("cluster", "sandbox", str(adoption.pk))
    actions.release(adoption_id=adoption.pk, actor=actor)
    assert adopter.work(adoption).state == "released"
    assert codes(adopter.preview(bucket.arn).errors) == []


def test_a_cr_that_git_delivered_is_ours_before_the_tracker_has_seen_it(adopter, bucket, cluster):
    adoption = adopter.waiting(bucket.arn, delivery="gitops")
    adopter.kube.create(path_of(adoption.crs[0].api_kind, adopter.namespace), adoption.manifest)
    read(cluster, "s3.Bucket")
    assert (verdict(bucket), promotion_warnings(bucket.as_aws()), addresses(bucket)) == (([], []), [], [])
    adopter.kube.delete(adopter.path(adoption))


def test_a_copied_label_does_not_make_a_cr_ours(adopter, bucket, by_hand, name):
    adoption = adopter.waiting(bucket.arn, delivery="gitops")
    other, label = found("s3.Bucket", f"{name}-b", arn=f"{bucket.arn}-b"), {ADOPTION_LABEL: str(adoption.pk)}
    for held in (bucket, other):
        by_hand("s3.Bucket", labels=label, status=bound(held.arn))
    assert verdict(other)[0] == ["already_adopted"]
    assert codes(promotion_errors(bucket.as_aws(), None)) == ["other_owner"]


@pytest.mark.parametrize("is_managing", [False, True])
@pytest.mark.parametrize("mechanism", ["ack", "crossplane"])
def test_a_second_cr_bars_a_promotion_only_while_it_manages_the_resource(
    bucket, by_hand, mechanism, is_managing
):
    if mechanism == "ack":
        annotations = {} if is_managing else {"services.k8s.aws/read-only": "true"}
        by_hand("s3.Bucket", annotations=annotations, status=bound(bucket.arn))
    else:
        policies = ["*"] if is_managing else ["Observe"]
        spec = {"managementPolicies": policies, "forProvider": {"region": "us-east-1"}}
        by_hand(
            "s3.Bucket", ("crossplane", "cluster"), {"crossplane.io/external-name": bucket.name}, spec=spec
        )
    said = codes(promotion_errors(bucket.as_aws(), None)), codes(promotion_warnings(bucket.as_aws()))
    assert said == ((["other_owner"], []) if is_managing else ([], ["other_owner"]))


def test_a_scan_shows_the_holder_and_keeps_nothing_of_its_spec(bucket, by_hand, scan, api):
    by_hand("s3.Bucket", spec={"name": bucket.name, "policy": "hunter2"}, status=bound(bucket.arn))
    scan("s3.Bucket")
    (shown,) = api.get("resources/", {"owner": "cluster", "q": bucket.name}).json()["results"]
    assert [(owner["name"], owner["adoption"]) for owner in shown["owners"]] == [("sandbox", None)]
    assert "hunter2" not in str(list(Claim.objects.values()))


def test_the_schedule_reads_every_kind_and_then_rests_until_a_check(bucket, by_hand, cluster, sandbox):
    path = observing(by_hand, "s3.Bucket", bucket.name, region="us-east-1")
    readings.read_if_due(cluster)
    reading = ClusterReading.objects.get()
    assert (reading.error, len(addresses(bucket))) == ("", 1)
    assert reading.due_at > timezone.now() + timedelta(minutes=25)
    sandbox.kube.delete(path)
    check_cluster(cluster, routine=True)
    readings.read_if_due(cluster)
    assert len(addresses(bucket)) == 1
    check_cluster(cluster)
    readings.read_if_due(cluster)
    assert addresses(bucket) == []


def test_a_cluster_that_cannot_be_read_keeps_its_claims_and_says_so(bucket, by_hand, cluster, viewer, api):
    by_hand("s3.Bucket", status=bound(bucket.arn))
    read(cluster, "s3.Bucket")
    ClusterReading.objects.update(read_at=timezone.now() - timedelta(hours=3))
    Cluster.objects.update(context="no-such-context")
    readings.read_if_due(Cluster.objects.get())
    assert verdict(bucket) == (["already_adopted"], ["owners_unknown"])
    assert "3 hours ago</time>) cannot be read" in viewer.get(f"/resources/{bucket.pk}/").text
    (reading,) = api.get("owner-readings/").json()["results"]
    assert "no-such-context" in reading["error"]
    unserved = replace(bucket.as_aws(), type="s3.BucketPolicy", identity={"bucket": "x"}, arn="")
    Cluster.objects.update(crds=[])
    assert problems_for([unserved])[unserved.fingerprint] == ([], [])


def test_each_check_sees_the_crs_of_that_moment(bucket, by_hand, sandbox):
    assert verdict(bucket)[0] == []
    path = by_hand("s3.Bucket", status=bound(bucket.arn))
    assert verdict(bucket)[0] == ["already_adopted"]
    sandbox.kube.delete(path)
    assert verdict(bucket)[0] == []


def test_our_label_on_a_cr_of_no_adoption_does_not_hide_it(bucket, by_hand):
    by_hand("s3.Bucket", labels={ADOPTION_LABEL: str(uuid.uuid4())}, status=bound(bucket.arn))
    assert verdict(bucket)[0] == ["already_adopted"]


def test_an_unreachable_cluster_is_asked_only_if_it_is_the_destination(bucket, by_hand):
    by_hand("s3.Bucket", status=bound(bucket.arn))
    Cluster.objects.update(reachable=False)
    assert verdict(bucket) == ([], ["owners_unknown"])
    errors, warnings = problems_for([bucket.as_aws()], bound_for={"sandbox"})[bucket.fingerprint]
    assert (codes(errors), warnings) == (["already_adopted"], [])


@pytest.mark.parametrize("delivery", ["apply", "gitops"])
def test_a_retry_makes_no_second_cr(adopter, bucket, by_hand, delivery):
    adoption = adopter.waiting(bucket.arn, delivery=delivery)
    if delivery == "gitops":
        adopter.kube.create(path_of(adoption.crs[0].api_kind, adopter.namespace), adoption.manifest)
    adopter.answer(adoption)
    adopter.kube.delete(adopter.path(adoption))
    adopter.look(adoption)
    by_hand("s3.Bucket", spec={"name": bucket.name})

    adoption = adopter.work(actions.retry(adoption_id=adoption.pk, actor=adopter.actor))

    assert (adoption.state, adoption.diagnosis_code, adopter.live(adoption)) == (
        "failed",
        "already_adopted",
        None,
    )
    assert actions.cancel(adoption_id=adoption.pk, actor=adopter.actor).state == "cancelled"
