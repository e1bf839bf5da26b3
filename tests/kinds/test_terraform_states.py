"""Replays states that the real provider read, and in which it found nothing to change after a promotion."""

import json

import pytest

from adoptui.catalog import AwsResource, all_types
from adoptui.mechanisms.comparison import AwsState
from tests.kinds.mending_relay import mended
from tests.kinds.on_terraform import OUTCOMES, STATES, not_to_run
from tests.kinds.promoting import control_of, facts_of
from tests.kinds.terraform_judge import differences, writes_in

RECORDED = json.loads(STATES.read_bytes())
COMMON = """
    applicationautoscaling.ScalableTarget applicationautoscaling.ScalingPolicy cloudfront.Distribution
    dynamodb.Table ec2.Instance ec2.SecurityGroup ec2.Subnet ec2.VPC ecr.Repository ecs.Cluster ecs.Service
    eks.Cluster elasticache.ReplicationGroup elbv2.LoadBalancer elbv2.TargetGroup iam.Policy iam.Role kms.Key
    lambda.Function rds.DBCluster rds.DBInstance route53.HostedZone s3.Bucket sns.Topic sqs.Queue
"""


@pytest.mark.parametrize("label", RECORDED)
def test_promotion_still_writes_what_was_judged(upstream, label):
    record = RECORDED[label]
    resource = AwsResource(**record["resource"])
    facts = facts_of(resource, record["atProvider"], AwsState(**record["aws"]))
    assert facts.filled == record["forProvider"]
    assert list(control_of(resource).errors(facts)) == []


def test_every_kind_has_a_present_outcome_and_none_is_changed():
    kinds, types = json.loads(OUTCOMES.read_bytes())["kinds"], [t for t in all_types() if t.crossplane]
    assert kinds.keys() == {rtype.name for rtype in types}
    assert {kind["outcome"] for kind in kinds.values()} == {"unchanged", "refused", "not_run"}
    assert [t.name for t in types if not_to_run(t) not in (None, kinds[t.name])] == []


def test_each_common_kind_was_promoted():
    kinds = json.loads(OUTCOMES.read_bytes())["kinds"]
    assert [name for name in COMMON.split() if kinds[name]["outcome"] != "unchanged"] == []


def test_the_relay_hides_a_failure_to_tag_but_no_other():
    assert mended("TagResource", 400, b"no", is_xml=False) == (200, b"{}")
    assert mended("UpdateService", 400, b"no", is_xml=False) == (400, b"no")


def test_the_judge_sees_a_reset_and_a_write():
    before, after = {"logs": [{"on": True}], "key": None, "id": "a"}, {"logs": [{"on": False}], "key": ""}
    assert list(differences(before, after, {"id": True})) == [("logs.on", True, False)]
    assert list(differences('{"a": 1}', '{"a":1}')) == [] != list(differences('{"a": 1}', '{"a":2}'))
    line = "2026-01-01T00:00:00Z HTTP Request Sent: tf_resource_type=aws_sqs_queue\n  rpc.method=SQS/{}\n"
    log = "".join(map(line.format, ("GetQueueAttributes", "TagQueue", "SetQueueAttributes")))
    assert writes_in(log) == {"aws_sqs_queue": {"SetQueueAttributes"}}
