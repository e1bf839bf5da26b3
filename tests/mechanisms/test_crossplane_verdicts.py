import pytest

from adoptui.mechanisms import Outcome, get_mechanism
from tests.mechanisms import resources as aws
from tests.mechanisms.resources import verdict_of

CROSSPLANE = get_mechanism("crossplane", "namespaced")
SERVICE = aws.ecs_service()
OBSERVING = {"managementPolicies": ["Observe"]}
READY = {"type": "Ready", "status": "True", "reason": "Available"}
SYNCED = {"type": "Synced", "status": "True", "reason": "ReconcileSuccess"}


def judge(*conditions, **observed):
    obj = {
        "metadata": {},
        "spec": OBSERVING,
        "status": {"conditions": list(conditions), "atProvider": observed},
    }
    return verdict_of(CROSSPLANE, SERVICE, obj)


def unsynced(message):
    return {"type": "Synced", "status": "False", "reason": "ReconcileError", "message": message}


@pytest.mark.parametrize("observed", [{"arn": SERVICE.arn}, {"id": SERVICE.arn}, {"id": "web"}])
def test_ready_and_synced_on_the_meant_resource_is_confirmed(observed):
    assert judge(READY, SYNCED, **observed).outcome is Outcome.CONFIRMED


@pytest.mark.parametrize(
    ("conditions", "observed", "outcome", "code"),
    [
        ([], {}, Outcome.SILENT, "awaiting_controller"),
        ([SYNCED], {}, Outcome.PENDING, "awaiting_observation"),
        ([READY], {"arn": SERVICE.arn}, Outcome.PENDING, "awaiting_observation"),
        ([READY, SYNCED], {}, Outcome.PENDING, "identity_unreported"),
        ([{**READY, "status": "False"}, SYNCED], {"arn": SERVICE.arn}, Outcome.PENDING, "not_ready"),
        ([READY, SYNCED], {"arn": aws.ecs_service("green").arn}, Outcome.FAILED, "wrong_resource"),
        ([READY, SYNCED], {"arn": SERVICE.arn, "region": "eu-west-1"}, Outcome.FAILED, "wrong_resource"),
        (
            [unsynced("observe failed: external resource does not exist")],
            {},
            Outcome.FAILED,
            "not_found_in_aws",
        ),
        ([unsynced("observe failed: AccessDeniedException")], {}, Outcome.FAILED, "access_denied"),
        ([unsynced('ClusterProviderConfig "default" not found')], {}, Outcome.FAILED, "controller_error"),
    ],
)
def test_anything_else_says_why(conditions, observed, outcome, code):
    verdict = judge(*conditions, **observed)
    assert (verdict.outcome, verdict.diagnosis.code) == (outcome, code)


@pytest.mark.parametrize(
    "message",
    [
        "the external name should have the format cluster-name/service-name",
        'external-name "web" should have the format "cluster-name/service-name".',
        "Wrong format of resource: web. Please follow 'cluster-name/service-name'",
        "wrong format of resource: web, expecting 'cluster-name/service-name'",
        "unexpected format of ID (web), expected CLUSTER_NAME/SERVICE_NAME",
    ],
)
def test_a_wanted_format_is_spelt_out(message):
    diagnosis = judge(unsynced(f"observe failed: {message}")).diagnosis
    assert diagnosis.code == "external_name_rejected"
    assert diagnosis.fix == "Set the annotation crossplane.io/external-name to blue/web."


def test_an_id_that_should_be_the_external_name_and_is_not():
    obj = {
        "metadata": {},
        "spec": OBSERVING,
        "status": {"conditions": [READY, SYNCED], "atProvider": {"id": "another"}},
    }
    assert verdict_of(CROSSPLANE, aws.bucket(), obj).diagnosis.code == "wrong_resource"


def managing(meant, *conditions, stated=(), **observed):
    spec = {"managementPolicies": ["Observe", "Update"], "forProvider": dict(stated)}
    obj = {"metadata": {}, "spec": spec, "status": {"conditions": list(conditions), "atProvider": observed}}
    return verdict_of(CROSSPLANE, meant, obj).diagnosis.code


def refused(argument, old):
    return unsynced(
        "update failed: async update failed: refuse to update the external resource because the following "
        "update requires replacing it: cannot change the value of the argument "
        f'"{argument}" from "{old}" to "x"'
    )


@pytest.mark.parametrize(
    ("condition", "observed", "code"),
    [
        (refused("name", ""), {}, "not_found_in_aws"),
        (refused("launch_type", ""), {"launchType": "x"}, "not_found_in_aws"),
        (refused("launch_type", ""), {"launchType": ""}, "replacement_refused"),
        (refused("launch_type", "EC2"), {"launchType": "EC2"}, "replacement_refused"),
    ],
)
def test_a_refused_replacement_is_a_deletion_only_if_what_was_observed_is_now_empty(
    condition, observed, code
):
    assert managing(SERVICE, READY, condition, stated={"launchType": "x"}, **observed) == code


def test_only_a_managing_provider_in_the_same_account_has_created_another():
    key, other = aws.kms_key("old"), aws.kms_key("new").arn
    assert managing(key, READY, SYNCED, arn=other) == "recreated"
    assert managing(key, READY, SYNCED, arn=other.replace(aws.ACCOUNT, "2" * 12)) == "wrong_resource"
