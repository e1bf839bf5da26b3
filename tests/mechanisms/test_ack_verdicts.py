import json
from dataclasses import asdict, replace

import pytest

from adoptui.catalog import get_type
from adoptui.mechanisms import Outcome, get_mechanism
from tests.mechanisms import resources as aws
from tests.mechanisms.resources import ACCOUNT, US, verdict_of
from tests.upstream import observed_objects

ACK = get_mechanism("ack", "namespaced")
ADOPTED_RESOURCE = get_mechanism("ack-adopted-resource", "namespaced")
CONFIRMED, SILENT, FAILED = Outcome.CONFIRMED, Outcome.SILENT, Outcome.FAILED

VARIANT = ("endpoint/ep-name/variant/AllTraffic", "sagemaker:variant:DesiredInstanceCount")
READS = "dynamodb:table:ReadCapacityUnits"
VARIANT_TARGET = aws.target(*VARIANT, "krwbwwjelo8hgwoooeerkzxk7djcar39xukj")
LEGACY_TARGET = aws.target("table/legacy", READS, "fvttkj6x138safmgtxlqvfs2llca9umd92a3")
SLASH_POLICY = aws.policy(
    "DynamoDBReadCapacityUtilization:table/mytable",
    "table/mytable",
    READS,
    "9c48081e-af4a-4a13-aa59-c8d3209f84a4",
)
QUEUE = aws.resource(
    "sqs.Queue",
    "orders",
    f"arn:aws:sqs:{US}:{ACCOUNT}:orders",
    {"queueURL": f"https://sqs.{US}.amazonaws.com/{ACCOUNT}/orders"},
)
FAMILY = aws.resource(
    "ecs.TaskDefinition", "web", f"arn:aws:ecs:{US}:{ACCOUNT}:task-definition/web:1", {"family": "web"}
)
ITS_TARGET = "the target that it created"

# situation -> (the resource that was meant, outcome, diagnosis code, words in the diagnosis)
VERDICTS = {
    "target adopted": (VARIANT_TARGET, CONFIRMED, None, None),
    "policy with a slash in its name adopted": (SLASH_POLICY, CONFIRMED, None, None),
    "required key left out": (VARIANT_TARGET, FAILED, "missing_key", "needs the key serviceNamespace"),
    "a number in adoption-fields": (VARIANT_TARGET, FAILED, "controller_error", "cannot unmarshal number"),
    "no such resource in AWS": (VARIANT_TARGET, SILENT, "awaiting_controller", "not answered"),
    "policyName left out": (
        aws.policy("test-policy", *VARIANT),
        SILENT,
        "awaiting_controller",
        "not answered",
    ),
    "scalableDimension left out; the table has a read and a write target": (
        aws.target("table/mytable", "dynamodb:table:WriteCapacityUnits"),
        FAILED,
        "wrong_resource",
        "b27m6cz59o8ifdhkjdppycqavytovjmywpji",
    ),
    "asked for test-policy, bound first-policy (moto ignores the PolicyNames filter)": (
        aws.policy("test-policy", *VARIANT),
        FAILED,
        "wrong_resource",
        "first-policy",
    ),
    # The CR cannot tell; only a scan can.
    "deleted in AWS after adoption, then resynced": (
        aws.target("table/gone", READS, "ii1k6qxibelbofozk4ghuzmwtknwkujwnjif"),
        CONFIRMED,
        None,
        None,
    ),
    "controller denied by IAM": (
        LEGACY_TARGET,
        FAILED,
        "access_denied",
        "the permission application-autoscaling:DescribeScalableTargets",
    ),
    "namespace names an account that the controller has no role for": (
        LEGACY_TARGET,
        FAILED,
        "controller_error",
        "111122223333",
    ),
    "bucket adopted": (aws.bucket(), CONFIRMED, None, None),
    "queue adopted": (QUEUE, CONFIRMED, None, None),
    "feature gates off: a new key was created": (
        aws.kms_key("a6f84ceb-9578-4f15-a387-3b5b82bdc8d0"),
        FAILED,
        "created_instead",
        "created arn:aws:kms:us-east-1:123456789012:key/b2f30754-7ab2-4829-8e36-a3e8813efe2b",
    ),
    "service adopted": (aws.ecs_service(), CONFIRMED, None, None),
    "cluster left out: bound the service of the same name in the default cluster": (
        aws.ecs_service(),
        FAILED,
        "wrong_resource",
        "service/default/web",
    ),
    "asked for revision 1 of a task definition, bound revision 2": (FAMILY, CONFIRMED, None, None),
    # Nothing is verified until the target is seen.
    "AdoptedResource adopted": (LEGACY_TARGET, SILENT, "awaiting_controller", "not answered"),
    ITS_TARGET: (LEGACY_TARGET, CONFIRMED, None, None),
    "AdoptedResource without additionalKeys": (LEGACY_TARGET, FAILED, "missing_key", "ServiceNamespace"),
    "AdoptedResource for no such resource": (LEGACY_TARGET, FAILED, "not_found_in_aws", "table/legacy"),
    "AdoptedResource by ARN, for a kind that wants a name": (
        LEGACY_TARGET,
        FAILED,
        "missing_key",
        "key name",
    ),
    "AdoptedResource with the region only on its target": (
        LEGACY_TARGET,
        FAILED,
        "not_found_in_aws",
        "region",
    ),
}


@pytest.fixture
def observed(upstream):
    return observed_objects()


def test_every_observed_object_has_an_expected_verdict(observed):
    assert observed.keys() == VERDICTS.keys()


@pytest.mark.parametrize("situation", VERDICTS)
def test_objects_left_by_real_controllers(observed, situation):
    meant, outcome, code, words = VERDICTS[situation]
    obj = observed[situation]
    if situation == ITS_TARGET:
        verdict = verdict_of(ADOPTED_RESOURCE, meant, observed["AdoptedResource adopted"], obj)
    elif obj["kind"] == "AdoptedResource":
        verdict = verdict_of(ADOPTED_RESOURCE, meant, obj, {"kind": "ScalableTarget", "metadata": {}})
    else:
        verdict = verdict_of(ACK, meant, obj)
    assert (verdict.outcome, verdict.diagnosis and verdict.diagnosis.code) == (outcome, code)
    if words:
        assert words in f"{verdict.diagnosis.message} {verdict.diagnosis.fix}"


def test_an_observation_keeps_nothing_of_the_filled_spec(observed):
    obj = observed["asked for revision 1 of a task definition, bound revision 2"]
    assert "DB_PASSWORD" in json.dumps(obj)
    assert "DB_PASSWORD" not in json.dumps(asdict(ACK.observe(obj, get_type(FAMILY.type))))


def ack_object(*conditions, status=(), **bound):
    return {
        "kind": "Bucket",
        "metadata": {"annotations": {"services.k8s.aws/adopted": "true"}},
        "status": {"ackResourceMetadata": bound, "conditions": list(conditions), **dict(status)},
    }


SYNCED = {"type": "ACK.ResourceSynced", "status": "True"}
BUCKET = {"arn": "arn:aws:s3:::shop-assets", "ownerAccountID": ACCOUNT, "region": US}


@pytest.mark.parametrize(("field", "value"), [("region", "eu-west-1"), ("ownerAccountID", "111122223333")])
def test_the_same_arn_in_another_region_or_account_is_the_wrong_resource(field, value):
    diagnosis = verdict_of(ACK, aws.bucket(), ack_object(SYNCED, **{**BUCKET, field: value})).diagnosis
    assert diagnosis.code == "wrong_resource"
    assert value in diagnosis.message


def test_a_bucket_in_china_is_verified_though_ack_reports_the_usual_partition():
    meant = replace(aws.bucket(region="cn-north-1"), arn="arn:aws-cn:s3:::shop-assets")
    assert (
        verdict_of(ACK, meant, ack_object(SYNCED, **{**BUCKET, "region": "cn-north-1"})).outcome is CONFIRMED
    )


def test_a_global_resource_may_be_reported_in_any_region():
    arn = f"arn:aws:iam::{ACCOUNT}:role/web"
    role = aws.resource("iam.Role", "web", arn, {"name": "web"}, region="global")
    assert verdict_of(ACK, role, ack_object(SYNCED, arn=arn, region="eu-west-1")).outcome is CONFIRMED


@pytest.mark.parametrize(("reported", "outcome"), [("vpc-1", CONFIRMED), ("vpc-2", FAILED)])
def test_a_kind_without_an_arn_is_verified_by_its_id(reported, outcome):
    vpc = aws.resource("ec2.VPC", "main", f"arn:aws:ec2:{US}:{ACCOUNT}:vpc/vpc-1", {"vpcID": "vpc-1"})
    assert verdict_of(ACK, vpc, ack_object(SYNCED, status={"vpcID": reported})).outcome is outcome


def test_success_that_names_no_resource_is_not_an_adoption():
    verdict = verdict_of(ACK, aws.bucket(), ack_object(SYNCED, ownerAccountID=ACCOUNT))
    assert (verdict.outcome, verdict.diagnosis.code) == (Outcome.PENDING, "identity_unreported")


def test_throttling_needs_no_person():
    throttled = {"type": "ACK.Recoverable", "status": "True", "message": "ThrottlingException: Rate exceeded"}
    assert verdict_of(ACK, aws.bucket(), ack_object(throttled)).outcome is Outcome.PENDING


def test_a_bound_resource_that_is_busy_is_settling():
    busy = {"type": "ACK.ResourceSynced", "status": "False", "message": "Resource not synced"}
    assert verdict_of(ACK, aws.bucket(), ack_object(busy, **BUCKET)).outcome is Outcome.SETTLING


@pytest.mark.parametrize(
    "error", ["NotFoundException: Invalid keyId", "ClusterNotFoundException: no cluster"]
)
def test_a_controller_that_does_say_not_found_is_understood(error):
    missing = {"type": "ACK.Recoverable", "status": "True", "message": error}
    assert verdict_of(ACK, aws.bucket(), ack_object(missing)).diagnosis.code == "not_found_in_aws"
