"""A fault is put down to its true cause, also where the controller's status points elsewhere."""

import pytest

from adoptui.adoptions.status import causes
from adoptui.clusters import recent
from adoptui.sandbox import provider
from tests.adoptions.driver import standing
from tests.support.waiting import eventually

POLICY = "applicationautoscaling.ScalingPolicy"


@pytest.fixture
def create_policy(aws, namespace):
    """Each call deletes the last one, and gives the ARN of a new one under the same name."""
    scaling = aws("application-autoscaling")
    target = {
        "ServiceNamespace": "dynamodb",
        "ResourceId": f"table/{namespace}",
        "ScalableDimension": "dynamodb:table:ReadCapacityUnits",
    }
    scaling.register_scalable_target(**target, MinCapacity=1, MaxCapacity=2)
    made = []

    def create():
        if made:
            scaling.delete_scaling_policy(PolicyName=namespace, **target)
        steps = {"PolicyType": "StepScaling", "StepScalingPolicyConfiguration": {"Cooldown": 60}}
        made.append(scaling.put_scaling_policy(PolicyName=namespace, **target, **steps)["PolicyARN"])
        return made[-1]

    yield create
    scaling.delete_scaling_policy(PolicyName=namespace, **target)
    scaling.deregister_scalable_target(**target)


def test_a_policy_that_was_created_again_is_not_blamed_on_the_account(adopter, create_policy, scan):
    adoption = adopter.adopted(old := create_policy())
    for _ in range(2):
        new = create_policy()
        scan(POLICY)
        adoption = adopter.reload(adoption)
        assert standing(adoption) == ("degraded", "replaced_in_aws")
        assert f"still reports the old one, {old}" in adoption.diagnosis["message"]
    assert standing(adopter.answer(adoption, arn=new))[0] == "adopted"


def test_nor_is_it_when_the_controller_sees_the_new_one_first(adopter, create_policy):
    adoption = adopter.answer(adopter.adopted(create_policy()), arn=create_policy())
    assert "account" not in adoption.diagnosis["fix"]
    assert standing(adopter.work(adoption))[0] == "adopted"


def test_an_adopted_secret_that_awaits_deletion_can_be_restored(adopter, aws, scan, namespace):
    secrets = aws("secretsmanager")
    adoption = adopter.adopted(secrets.create_secret(Name=namespace)["ARN"])
    secrets.delete_secret(SecretId=namespace, RecoveryWindowInDays=7)
    try:
        scan("secretsmanager.Secret")
        assert "restore it in AWS with RestoreSecret" in adopter.reload(adoption).diagnosis["fix"]
        secrets.restore_secret(SecretId=namespace)
        scan("secretsmanager.Secret")
        assert standing(adopter.reload(adoption))[0] == "adopted"
    finally:
        secrets.delete_secret(SecretId=namespace, ForceDeleteWithoutRecovery=True)


def test_a_missing_provider_config_is_named_and_creating_it_is_enough(adopter):
    adoption = adopter.waiting(mechanism="crossplane", provider_config="ProviderConfig/own", labels={})
    assert "does not exist" in adoption.warnings[-1]["message"]
    adoption = adopter.outwait(adoption)
    assert (adoption.state, "status" in adopter.live(adoption)) == ("failed", False)
    assert (
        f"ProviderConfig own does not exist in the namespace {adopter.namespace}"
        in adoption.diagnosis["message"]
    )

    (kind,) = [kind for kind in provider.CONFIG_KINDS if kind.namespaced]
    config = {"apiVersion": kind.api_version, "kind": kind.name, "metadata": {"name": "own"}}
    adopter.kube.create(kind.path(adopter.namespace), config)
    eventually(lambda: adopter.look(adoption).state == "adopted", "the provider's answer")


def test_a_controller_that_has_stopped_since_the_preflight_is_named(adopter, monkeypatch):
    adoption = adopter.waiting()
    assert "running pod" not in causes.of_silence(adoption).message
    recent.forget()
    monkeypatch.setattr("adoptui.mechanisms.reach.is_stopped", lambda deployment: True)
    assert "has no running pod" in adopter.outwait(adoption).diagnosis["message"]


def test_a_verified_adoption_says_whether_a_scan_has_found_it_since(adopter, scan, client, users):
    client.force_login(users["viewer"])
    page = f"/adoptions/{adopter.adopted().pk}/"
    assert "No recent scan has checked" in client.get(page).text
    scan("s3.Bucket")
    assert "A scan last found it in AWS" in client.get(page).text
