"""A change in AWS goes into a desired state only where one field plainly holds it."""

import json

import pytest

from adoptui.catalog import AwsResource
from adoptui.mechanisms.control import CONTROLS
from adoptui.mechanisms.control.catching_up import with_setting

OLD, NEW = ({"Version": "2012-10-17", "Statement": [{"Action": actions}]} for actions in (["a", "b"], ["c"]))
UNSORTED = json.dumps({"Statement": [{"Action": ["b", "a"]}], "Version": "2012-10-17"}, indent=4)
TIMEOUT, INLINE = ("VisibilityTimeout",), ("InlinePolicies", "a.b")


@pytest.mark.parametrize(
    ("kind", "state", "path", "before", "after", "expected"),
    [
        ("ack sqs.Queue", {"visibilityTimeout": "30"}, TIMEOUT, "30", "99", {"visibilityTimeout": "99"}),
        ("ack sqs.Queue", {"visibilityTimeout": "99"}, TIMEOUT, "30", "99", {"visibilityTimeout": "99"}),
        (
            "crossplane sqs.Queue",
            {"visibilityTimeoutSeconds": 30},
            TIMEOUT,
            "30",
            "99",
            {"visibilityTimeoutSeconds": 99},
        ),
        ("ack sqs.Queue", {"policy": UNSORTED}, ("Policy",), OLD, NEW, {"policy": json.dumps(NEW)}),
        ("ack iam.Role", {}, INLINE, None, NEW, {"inlinePolicies": {"a.b": json.dumps(NEW)}}),
        (
            "ack iam.Role",
            {"policies": ["b", "a"]},
            ("AttachedPolicies",),
            ["a", "b"],
            ["a"],
            {"policies": ["a"]},
        ),
        ("ack iam.Role", {}, ("Tags", "team"), None, "shop", {"tags": [{"key": "team", "value": "shop"}]}),
        (
            "ack s3.Bucket",
            {},
            ("Tags", "a"),
            None,
            "b",
            {"tagging": {"tagSet": [{"key": "a", "value": "b"}]}},
        ),
        ("ack sqs.Queue", {}, ("Tags", "aws:cloudformation:stack-id"), None, "x", {}),
        # The field holds something that AWS was never seen to have.
        ("ack sqs.Queue", {"visibilityTimeout": "5"}, TIMEOUT, "30", "99", None),
        ("ack sqs.Queue", {}, TIMEOUT, "30", "99", None),
        # Git cannot remove what the controller holds too.
        ("ack iam.Role", {"inlinePolicies": {"a.b": UNSORTED}}, INLINE, OLD, None, None),
        ("ack sqs.Queue", {"tags": {"team": "shop"}}, ("Tags", "team"), "shop", None, None),
        # The provider would detach whatever is attached later.
        ("crossplane iam.Role", {}, ("AttachedPolicies",), None, ["a"], None),
        ("ack iam.Role", {}, ("Description",), None, "(secret 0123:0123456789abcdef)", None),
        ("ack sqs.Queue", {}, ("RedrivePolicy", "maxReceiveCount"), 3, 5, None),
        ("ack sqs.Queue", {}, ("NewInAws",), None, "x", None),
    ],
)
def test_a_setting_is_carried_over_or_left_to_the_controller(kind, state, path, before, after, expected):
    controller, type_ = kind.split()
    control = CONTROLS[controller](AwsResource(type_, "123456789012", "us-east-1", "", "one", {}), {})
    assert with_setting(control, state, path, after, [before]) == expected
