import pytest

from adoptui.admission import apply_defaults
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.preflight.plan import preview
from adoptui.adoptions.preflight.request import AdoptionRequest
from adoptui.audit.models import Event
from adoptui.clusters import recent
from adoptui.inventory.models import Resource
from adoptui.kube import KubeClient
from adoptui.mechanisms import mechanisms_for
from adoptui.sandbox.seed.types import shop_types
from tests.adoptions.driver import codes
from tests.support.policies import MESSAGE, policy_on_buckets


def test_every_type_passes_the_dry_run_by_every_mechanism(adopter, scan):
    scan()
    for rtype in shop_types():
        own = Resource.objects.filter(type=rtype.name, aws_owned=False)
        resource = own.exclude(name__contains="DynamoDB").last()
        assert len(mechanisms_for(rtype)) == 4
        for mechanism in mechanisms_for(rtype):
            request = AdoptionRequest(
                resource.pk,
                cluster="sandbox",
                namespace=adopter.namespace,
                mechanism=mechanism.name,
                scope=mechanism.scope,
                provider_config="production",
            )
            plan = preview(request)
            assert plan.errors == [], (rtype.name, mechanism.title)
            # What adoptui writes itself needs no default, and breaks no rule.
            assert apply_defaults(plan.manifest) == (plan.manifest, [])
            expected = {"ack-adopted-resource": ["deprecated"], "crossplane": ["provider_config_unseen"]}
            told = [
                w.code
                for w in plan.warnings
                if w.code not in ("caution", "copies_secrets", "ignored_field", "has_parts")
            ]
            assert told == expected.get(mechanism.name, [])


def test_a_preview_writes_nothing(adopter):
    events = Event.objects.count()
    assert adopter.preview().manifest["kind"] == "Bucket"
    assert (Resource.objects.count(), Adoption.objects.count(), Event.objects.count()) == (0, 0, events)
    assert (
        adopter.kube.items(f"/apis/s3.services.k8s.aws/v1alpha1/namespaces/{adopter.namespace}/buckets") == []
    )


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"cluster": "sandbx"}, "not_found", "cluster"),
        ({"cluster": ""}, "required", "cluster"),
        ({"namespace": "absent"}, "namespace_missing", "namespace"),
        ({"namespace": "../default"}, "invalid_name", "namespace"),
        ({"namespace": ""}, "required", "namespace"),
        ({"mechanism": "terraform"}, "invalid_value", "mechanism"),
        ({"scope": "everywhere"}, "invalid_value", "scope"),
        ({"labels": {"adoptui/adoption-id": "x"}}, "invalid_value", "labels.adoptui/adoption-id"),
        ({"annotations": {"crossplane.io/paused": "x"}}, "invalid_value", "annotations.crossplane.io/paused"),
        ({"annotations": {"a b": "x"}}, "invalid_value", "annotations.a b"),
        ({"labels": {"team": "a b"}}, "invalid_value", "labels.team"),
        ({"mechanism": "crossplane", "provider_config": "Config/a"}, "invalid_value", "provider_config"),
    ],
)
def test_a_bad_destination_names_its_field(adopter, fields, code, field):
    assert [(error.code, error.field) for error in adopter.preview(**fields).errors] == [(code, field)]


def test_independent_errors_are_reported_together(adopter):
    plan = adopter.preview("arn:aws:s3:::no-such-bucket", name="Bad_Name", cluster="nowhere")
    assert [error.field for error in plan.errors] == ["identifier", "cluster", "name"]


def test_a_request_cannot_turn_the_guards_off(adopter):
    plan = adopter.preview(annotations={"services.k8s.aws/deletion-policy": "delete"})
    assert codes(plan.errors) == ["invalid_value"]
    assert plan.manifest["metadata"]["annotations"]["services.k8s.aws/deletion-policy"] == "retain"


@pytest.mark.parametrize("mechanism", ["ack", "ack-adopted-resource"])
def test_a_name_is_taken_by_a_queued_adoption_or_by_a_live_object(adopter, mechanism):
    other = adopter.queued("arn:aws:s3:::shop-invoices", name="reserved")
    adopter.create_by_hand(other, name="by-hand")
    for name in ("reserved", "by-hand"):
        assert codes(adopter.preview(name=name, mechanism=mechanism).errors) == ["name_taken"]


def test_the_clusters_denial_is_shown(adopter):
    with policy_on_buckets(adopter.kube, adopter.namespace):
        (error,) = adopter.preview().errors
    assert error.code == "rejected_by_cluster"
    assert MESSAGE in error.message


def test_the_clusters_warning_is_shown_and_kept(adopter):
    with policy_on_buckets(adopter.kube, adopter.namespace, "Warn"):
        (warning,) = adopter.queued().warnings
    assert warning["code"] == "cluster_warning"
    assert warning["message"].endswith(MESSAGE)


@pytest.mark.parametrize(
    ("hidden", "chosen"),
    [
        ((), ("ack", "namespaced")),
        (("s3.services.k8s.aws",), ("crossplane", "namespaced")),
        (("s3.services.k8s.aws", "s3.aws.m.upbound.io"), ("crossplane", "cluster")),
        (("s3.services.k8s.aws", "s3.aws.m.upbound.io", "s3.aws.upbound.io"), None),
    ],
)
def test_the_default_mechanism_is_the_first_that_is_installed(adopter, monkeypatch, hidden, chosen):
    recent.forget()
    served = KubeClient.served_versions
    # The API server is asked about a group that it really lacks.
    monkeypatch.setattr(
        KubeClient, "served_versions", lambda c, g: served(c, f"no.{g}" if g in hidden else g)
    )
    plan = adopter.preview()
    assert (plan.offer and (plan.offer.mechanism.name, plan.offer.mechanism.scope)) == chosen
    assert codes(plan.errors) == ([] if chosen else ["kind_not_installed"])


@pytest.mark.parametrize(
    ("scope", "typed", "reference"),
    [
        ("namespaced", "prod", {"kind": "ClusterProviderConfig", "name": "prod"}),
        ("namespaced", "ProviderConfig/prod", {"kind": "ProviderConfig", "name": "prod"}),
        ("cluster", "prod", {"name": "prod"}),
    ],
)
def test_crossplane_takes_a_provider_config_in_both_scopes(adopter, scope, typed, reference):
    plan = adopter.preview(mechanism="crossplane", scope=scope, provider_config=typed)
    spec = plan.manifest["spec"]
    assert (plan.errors, spec["providerConfigRef"], spec["managementPolicies"]) == (
        [],
        reference,
        ["Observe"],
    )
    assert spec.get("deletionPolicy") == ("Orphan" if scope == "cluster" else None)
    assert ("namespace" in plan.manifest["metadata"]) is (scope == "namespaced")
