"""Each situation is set up again, and the controller must leave what the real one was seen to leave."""

import json

import pytest

from tests.sandbox.crs import ACK, Crs, bound_arn, conditions, states
from tests.sandbox.scratch import REGION
from tests.upstream import observed_objects

TARGET = "applicationautoscaling.ScalableTarget"


@pytest.fixture(scope="module")
def observed(upstream):
    return observed_objects()


def outline(obj):
    """What a verdict can depend on, less the values that differ from one account to the next."""
    metadata = obj.get("status", {}).get("ackResourceMetadata", {})
    return {
        "conditions": {
            name: (entry["status"], entry.get("message"), entry.get("reason"))
            for name, entry in conditions(obj).items()
        },
        "adopted": obj["metadata"].get("annotations", {}).get(f"{ACK}adopted"),
        "finalizers": obj["metadata"].get("finalizers"),
        "has_spec": "spec" in obj,
        "account": metadata.get("ownerAccountID"),
        "identity": sorted(metadata.keys() - {"partition"}),
    }


def type_of(obj):
    return f"{obj['apiVersion'].partition('.')[0]}.{obj['kind']}"


def replay(crs, seen, region="us-east-1", **changes):
    fields = json.loads(seen["metadata"]["annotations"][f"{ACK}adoption-fields"])
    return crs.ack(type_of(seen), fields | changes, region)


@pytest.mark.parametrize(
    "situation",
    [
        "target adopted",
        "policy with a slash in its name adopted",
        "required key left out",
        "a number in adoption-fields",
        "scalableDimension left out; the table has a read and a write target",
        "bucket adopted",
        "service adopted",
    ],
)
def test_the_answer_is_the_observed_one(crs, observed, situation):
    seen = observed[situation]
    obj = replay(crs, seen).answered()
    assert outline(obj) == outline(seen)
    for key in ("name", "cluster", "resourceID", "scalableDimension", "policyName"):
        assert obj.get("spec", {}).get(key) == seen.get("spec", {}).get(key)
    if type_of(seen).startswith(("s3", "ecs")):  # their ARNs have no random part
        assert bound_arn(obj) == bound_arn(seen)


@pytest.mark.parametrize("situation", ["no such resource in AWS", "policyName left out"])
def test_there_is_no_answer(crs, observed, situation):
    seen = observed[situation]
    cr = replay(crs, seen)
    crs.let_controller_catch_up(type_of(seen))
    assert outline(cr.read()) == outline(seen)


def test_a_task_definition_ends_up_on_its_latest_revision(crs, observed):
    seen = observed["asked for revision 1 of a task definition, bound revision 2"]
    # The real controller reports revision 1 first, until it reads the family from the spec that it filled.
    obj = replay(crs, seen).once(lambda obj: conditions(obj) and bound_arn(obj) == bound_arn(seen))
    assert outline(obj) == outline(seen)
    assert obj["spec"]["family"] == "web"


def test_a_queue_keeps_its_url_in_status(crs, observed, aws):
    seen = observed["queue adopted"]
    url = aws("sqs").get_queue_url(QueueName="orders")["QueueUrl"]
    obj = replay(crs, seen, queueURL=url).answered()
    assert outline(obj) == outline(seen)
    assert (obj["status"]["queueURL"], bound_arn(obj)) == (url, bound_arn(seen))
    assert (obj["spec"]["queueName"], obj["spec"]["visibilityTimeout"]) == ("orders", "45")


def test_a_service_without_its_cluster_binds_the_one_in_the_default_cluster(crs, observed, scratch):
    seen = observed["cluster left out: bound the service of the same name in the default cluster"]
    ecs = scratch.aws("ecs")
    ecs.register_task_definition(
        family="web", containerDefinitions=[{"name": "web", "image": "w", "memory": 1}]
    )
    for cluster in ("blue", "default"):
        ecs.create_cluster(clusterName=cluster)
        ecs.create_service(cluster=cluster, serviceName="web", taskDefinition="web", desiredCount=0)
    obj = replay(crs, seen, REGION).answered()
    assert outline(obj) == outline(seen)
    assert bound_arn(obj) == bound_arn(seen).replace("us-east-1", REGION)
    assert "cluster" not in obj["spec"]


def test_a_resource_deleted_in_aws_still_shows_success(crs, observed, scratch):
    cr = crs.ack(TARGET, scratch.target().fields, REGION)
    cr.answered()
    crs.let_controller_catch_up(TARGET)
    scratch.remove_target()
    crs.kube.patch(cr.path, {"spec": {"maxCapacity": 11}})  # wakes it, as a resync would
    crs.let_controller_catch_up(TARGET)
    assert outline(cr.read()) == outline(observed["deleted in AWS after adoption, then resynced"])


def test_a_restricted_namespace_is_denied_by_iam(sandbox, namespace, observed):
    seen = observed["controller denied by IAM"]
    sandbox.create_namespace(f"restricted-{namespace}")
    obj = replay(Crs(sandbox.kube, f"restricted-{namespace}"), seen).answered()
    assert outline(obj) == outline(seen)


def test_a_namespace_of_another_account_has_no_role(crs, observed):
    seen = observed["namespace names an account that the controller has no role for"]
    annotations = {f"{ACK}owner-account-id": "111122223333"}
    crs.kube.patch(f"/api/v1/namespaces/{crs.namespace}", {"metadata": {"annotations": annotations}})
    assert outline(replay(crs, seen).answered()) == outline(seen)


def test_with_the_gates_off_a_new_key_is_created(sandbox, crs, observed, scratch):
    seen = observed["feature gates off: a new key was created"]
    meant = scratch.aws("kms").create_key()["KeyMetadata"]["KeyId"]
    with sandbox.controller.gates_off("kms"):
        obj = replay(crs, seen, REGION, keyID=meant).once(lambda obj: states(obj).get("Ready") == "True")
    assert outline(obj) == outline(seen)
    assert obj["status"]["keyID"] != meant
    assert scratch.aws("kms").describe_key(KeyId=obj["status"]["keyID"])["KeyMetadata"]["Arn"] == bound_arn(
        obj
    )


def test_an_adopted_resource_creates_its_target(crs, observed):
    seen, seen_target = observed["AdoptedResource adopted"], observed["the target that it created"]
    adopted, target = crs.adopted_resource(TARGET, seen["spec"]["aws"] | {"nameOrID": "table/mytable"})
    assert outline(adopted.answered()) == outline(seen)
    obj = target.answered()
    obj["status"]["conditions"] = [conditions(obj)["ACK.ResourceSynced"]]  # older runtimes write no Ready
    assert outline(obj) == outline(seen_target)
    for field in ("annotations", "labels"):
        assert obj["metadata"][field] == seen_target["metadata"][field]


@pytest.mark.parametrize(
    "situation",
    [
        "AdoptedResource without additionalKeys",
        "AdoptedResource for no such resource",
        "AdoptedResource by ARN, for a kind that wants a name",
    ],
)
def test_an_adopted_resource_says_why_it_failed(crs, observed, situation):
    adopted, target = crs.adopted_resource(TARGET, observed[situation]["spec"]["aws"])
    assert outline(adopted.answered()) == outline(observed[situation])
    assert target.read() is None


def test_an_adopted_resource_needs_the_region_on_both_objects(crs, observed, scratch):
    seen = observed["AdoptedResource with the region only on its target"]
    aws = seen["spec"]["aws"] | {"nameOrID": scratch.target().fields["resourceID"]}
    on_target, _ = crs.adopted_resource(TARGET, aws, REGION, region_on_both=False)
    on_both, _ = crs.adopted_resource(TARGET, aws, REGION)
    assert outline(on_target.answered()) == outline(seen)
    assert states(on_both.answered()) == {"ACK.Adopted": "True"}
