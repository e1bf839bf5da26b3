import json
from fnmatch import fnmatchcase

import pytest

from adoptui.aws import Credentials, connect, plan_scan, scan
from adoptui.aws import connection as connection_module
from adoptui.aws.present_state import present_state
from adoptui.aws.sessions import make_client
from adoptui.catalog import scanned_types
from adoptui.permissions.iam import MAX_MANAGED_POLICY_LENGTH
from tests.support.iam_actions import REVEALING, action_of, real_actions
from tests.support.tools import adoptui


def printed_policy(*options):
    printed = adoptui("iam-policy", *options)
    assert printed.returncode == 0, printed.stderr
    return json.loads(printed.stdout)


def actions_in(*policies):
    return {action for policy in policies for entry in policy["Statement"] for action in entry["Action"]}


@pytest.fixture(scope="module")
def policy():
    return printed_policy()


def test_every_action_is_a_real_read_that_reveals_no_secret(policy):
    allowed = actions_in(policy)
    assert {action.lower() for action in allowed} - real_actions() == set()
    reads = ("describe", "list", "get", "batchget")
    assert [action for action in allowed if not action.partition(":")[2].lower().startswith(reads)] == []
    assert [action for action in allowed for pattern in REVEALING if fnmatchcase(action, pattern)] == []


def test_api_keys_can_be_read_only_on_request(policy):
    def reach(document):
        [entry] = [entry for entry in document["Statement"] if "apigateway:GET" in entry["Action"]]
        return entry.get("NotResource", [])

    for path in ("/apikeys", "/apikeys/abc", "/usageplans/abc/keys"):
        assert any(fnmatchcase(f"arn:aws:apigateway:us-east-1::{path}", part) for part in reach(policy))
    assert reach(printed_policy("--with", "apigateway.APIKey")) == []


def test_a_full_scan_and_promotion_plans_use_no_other_action(sandbox, monkeypatch, policy):
    sent = set()

    def tapped_client(*arguments):
        client = make_client(*arguments)
        client.meta.events.register("before-call", lambda model, **_: sent.add(action_of(model)))
        return client

    monkeypatch.setattr(connection_module, "_connections", {})
    monkeypatch.setattr(connection_module, "make_client", tapped_client)
    connection = connect(Credentials(), "us-east-1")
    results = list(scan(connection, plan_scan(scanned_types(), ["us-east-1"]), threads=4))
    assert all(present_state(connection, r.resources[0], b"key") for r in results if r.resources)
    assert [error.message for result in results for error in result.errors] == []
    assert {"s3:ListAllMyBuckets", "tag:GetResources"} <= sent <= actions_in(policy)


def test_the_parts_each_fit_iams_limit_and_together_allow_the_same(policy):
    assert "--part 1 to --part 3" in adoptui("iam-policy").stderr
    parts = [printed_policy("--part", number) for number in "123"]
    assert max(len(json.dumps(part).replace(" ", "")) for part in parts) <= MAX_MANAGED_POLICY_LENGTH
    assert actions_in(*parts) == actions_in(policy)
    assert [entry["Sid"] for entry in parts[-1]["Statement"]] == ["AdoptuiReadsSettings"]
    refused = adoptui("iam-policy", "--part", "4")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Give a number from 1 to 3" in refused.stderr


def test_a_type_whose_replies_hold_environment_variables_can_be_left_out(policy):
    narrowed = actions_in(printed_policy("--without", "ecs.taskdefinition"))
    assert actions_in(policy) - narrowed == {"ecs:DescribeTaskDefinition", "ecs:ListTaskDefinitionFamilies"}


def test_without_functions_no_other_type_reads_their_environment_variables():
    narrowed = actions_in(printed_policy("--without", "lambda.Function"))
    assert narrowed.isdisjoint({"lambda:ListFunctions", "lambda:GetFunctionConfiguration"})
    assert "lambda:ListLayers" in narrowed


def test_a_misspelt_type_is_refused():
    refused = adoptui("iam-policy", "--without", "lambda.Functions")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--without: no type is named" in refused.stderr
    assert "Did you mean lambda.Function?" in refused.stderr
