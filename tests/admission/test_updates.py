from copy import deepcopy

import pytest

from adoptui.admission import validate_delete, validate_update
from tests.admission.manifests import ack, adopted_resource, cluster_scoped, crossplane
from tests.upstream import observed_objects

WEB = {"name": "web", "cluster": "blue"}


def bound(obj):
    status = {
        "ackResourceMetadata": {"arn": "arn:aws:ecs:us-east-1:1:service/blue/web", "region": "us-east-1"},
        "atProvider": {"id": "web"},
        "conditions": [{"type": "ACK.Adopted", "status": "True"}],
    }
    return {**obj, "status": status}


def service(fields=WEB, spec=WEB, **marks):
    return bound(ack("ecs.Service", fields, spec=spec, adopted="true", **marks))


def topic(**marks):
    arn = "arn:aws:sns:us-east-1:123456789012:orders"
    return {
        **ack("sns.Topic", {"arn": arn}, adopted="true", **marks),
        "status": {"ackResourceMetadata": {"arn": arn}},
    }


def provider_service(name="web", **parameters):
    return bound(crossplane("ecs.Service", name, parameters={"cluster": "blue", **parameters}))


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        (service(), service({**WEB, "cluster": "green"}), "adoption-fields]"),
        (service(adoption_fields=None), service({**WEB, "name": "api"}), "adoption-fields]"),
        (service(), service(spec={**WEB, "name": "api"}), "spec.name"),
        (service(), service(spec={"name": "web"}), "spec.cluster"),
        (service(spec=None), service(spec={**WEB, "cluster": "green"}), "spec.cluster"),
        (service(), service(region="eu-west-1"), "region]"),
        (bound(adopted_resource()), bound(adopted_resource(nameOrID="other")), "spec.aws"),
        (provider_service(), provider_service("api"), "external-name]"),
        (provider_service(), provider_service(None), "external-name]"),
        (provider_service(), provider_service(cluster="green"), "forProvider.cluster"),
        (provider_service(), provider_service(region="eu-west-1"), "forProvider.region"),
    ],
)
def test_a_bound_cr_cannot_be_repointed(old, new, field):
    (error,) = [finding for finding in validate_update(old, new) if finding.blocks]
    assert (error.code, error.field.endswith(field)) == ("already_bound", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ack(), ack(fields={"name": "other"})),
        (crossplane(), crossplane(name="other")),
        (service(), service(dict(reversed(WEB.items())))),
        (service({"name": "web"}), service()),
        (service(), service(spec=None)),
        (service(spec=None), service()),
        (topic(adoption_policy=None, adoption_fields=None), topic()),
        (service(), service(adoption_fields=None, adoption_policy=None)),
        (service(), service(region="us-east-1")),
        (service(), service(spec={**WEB, "desiredCount": 3})),
        (ack(name="Broken", fields="{", deletion_policy=None), ack(name="Broken", fields="{")),
    ],
)
def test_other_changes_pass_also_on_an_object_that_breaks_a_rule(old, new):
    assert validate_update(old, new) == []


def test_an_update_answers_for_its_own_faults():
    findings = validate_update(service(), service(deletion_policy="keep"))
    assert [(f.code, f.blocks) for f in findings] == [("invalid_value", True), ("would_delete", False)]


def test_an_object_that_is_being_deleted_is_left_alone():
    old = service()
    old["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z"
    assert validate_update(old, service({"name": "other"})) == []


def test_what_real_controllers_wrote_would_have_been_let_through(upstream):
    for written in observed_objects().values():
        created = deepcopy(written)
        created.pop("status", None)
        created["metadata"].pop("finalizers", None)
        if "services.k8s.aws/adoption-policy" in created["metadata"].get("annotations", {}):
            created.pop("spec", None)
            created["metadata"]["annotations"].pop("services.k8s.aws/adopted", None)
        assert [finding for finding in validate_update(created, written) if finding.blocks] == []


@pytest.mark.parametrize(
    ("obj", "warns"),
    [
        (ack(), False),
        (ack(deletion_policy="delete"), True),
        (ack(adoption_policy=None, adoption_fields=None, adopted="true", deletion_policy=None), True),
        (ack(adoption_policy=None, adoption_fields=None, deletion_policy=None), False),
        (adopted_resource(target={}), False),
        (cluster_scoped(managementPolicies=["*"], deletionPolicy="Delete"), True),
        (cluster_scoped(deletionPolicy="Delete"), False),
    ],
)
def test_a_delete_warns_only_if_it_would_destroy_an_adopted_resource(obj, warns):
    assert [finding.code for finding in validate_delete(obj)] == ["would_delete"] * warns
