"""Replays states that the real provider read. In each, Terraform found nothing to change in what adoptui wrote."""

import json

import pytest

from adoptui.catalog import AwsResource, all_types
from adoptui.mechanisms.comparison import AwsState
from tests.kinds.on_terraform import OUTCOMES, STATES, differences, not_to_run, writes_in
from tests.kinds.promoting import control_of, facts_of

RECORDED = json.loads(STATES.read_bytes())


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


def test_the_judge_sees_a_reset_and_a_write():
    before, after = {"logs": [{"on": True}], "key": None, "id": "a"}, {"logs": [{"on": False}], "key": ""}
    assert list(differences(before, after, {"id": True})) == [("logs.on", True, False)]
    line = "2026-01-01T00:00:00Z [DEBUG] HTTP Request Sent: tf_resource_type=aws_sqs_queue\n  rpc.method=SQS/{}\n"
    log = "".join(map(line.format, ("GetQueueAttributes", "TagQueue", "SetQueueAttributes")))
    assert writes_in(log) == {"aws_sqs_queue": {"SetQueueAttributes"}}
