import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from adoptui.admission import validate_new
from adoptui.manifests.linting import convert_all, fix, lint
from adoptui.mechanisms import ADOPTION_LABEL, to_yaml
from tests.admission.manifests import ACK, ack, adopted_resource, cluster_scoped, crossplane, fields_of
from tests.admission.test_defaults import mangled_manifests
from tests.admission.test_validation import annotated, labelled
from tests.manifests.test_rewriting import LAYOUTS
from tests.support.properties import seeded

OR_CREATE = {"adoption_policy": "adopt-or-create", "adoption_fields": None}
ROLE = {"name": "kept", "assumeRolePolicyDocument": "{}"}
ENTRY = "blue:arn:aws:iam::111122223333:role/n"
EXTERNAL_NAME = "crossplane.io/external-name"
BUCKET = to_yaml(ack())


def found(written):
    """Each finding as its severity, its code and the key on its line."""
    text = written if isinstance(written, str) else to_yaml(written)
    keys = [line.partition(":")[0].strip(" -").rpartition("/")[2] for line in text.splitlines()]
    return [f"{f.finding.severity} {f.finding.code} {keys[f.line - 1]}" for f in lint(text).findings]


def in_kro(obj):
    spec = {"resources": [{"id": "other", "template": {"kind": "ConfigMap"}}, {"id": "it", "template": obj}]}
    return {"apiVersion": "kro.run/v1alpha1", "kind": "ResourceGraphDefinition", "spec": spec}


def composition(spec):
    return {"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition", "spec": spec}


def in_composition(obj, *patches, **more):
    return composition({"resources": [{"base": obj, "patches": list(patches)}], **more})


def in_pipeline(obj):
    return composition({"pipeline": [{"step": "a", "input": {"resources": [{"base": obj}]}}]})


def in_object(obj):
    spec = {"forProvider": {"manifest": obj}}
    return {"apiVersion": "kubernetes.crossplane.io/v1alpha2", "kind": "Object", "spec": spec}


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (ack("kms.Key", spec={"description": "a"}, **OR_CREATE), "error missing_key annotations"),
        (ack("sqs.Queue", spec={"queueName": "a"}, **OR_CREATE), "error missing_key annotations"),
        (ack(more={f"secretsmanager.{ACK}read-only": "true"}), "error wrong_mark read-only"),
        (ack(more={"read-only": "true"}), "error wrong_mark read-only"),
        (ack("iam.Role", {"name": "kept"}, spec=ROLE), "warning spec_discarded spec"),
        (
            crossplane("sns.PlatformApplication", parameters={"platform": "APNS"}),
            "error unsupported_resource platform",
        ),
        (crossplane("sfn.Activity"), "error unsupported_resource kind"),
        (ack("cloudfront.Function"), "error unsupported_resource kind"),
        (adopted_resource("cloudfront.Function"), "error unsupported_resource kind"),
        (
            ack("ssm.Parameter", spec={"name": "a", "type": "SecureString", "value": "a"}),
            "error unsupported_resource type",
        ),
        (ack("lambda.Function"), "warning caution kind"),
        (crossplane("route53.Zone", "shop.example.test"), "error invalid_value external-name"),
        (crossplane("kms.Key", "alias/shop"), "error invalid_value external-name"),
        (ack("route53.HostedZone", {"id": "shop.example.test"}), "error invalid_value adoption-fields"),
        (ack("cloudfront.CachePolicy", {"id": "shop"}), "error invalid_value adoption-fields"),
        (ack("s3.bucket"), "error invalid_value kind"),
        (crossplane("s3.Bucket "), "error invalid_value kind"),
        (crossplane("s3.Buckets"), "error invalid_value kind"),
        (BUCKET.replace("v1alpha1", "v1"), "error invalid_value apiVersion"),
        (BUCKET.replace("s3.services", "s3.service"), "error invalid_value apiVersion"),
        (crossplane(api="m.upbound.io/v1alpha1"), "error invalid_value apiVersion"),
        (crossplane(api="m.upbound.io/v1beta2"), "warning invalid_value apiVersion"),
        (BUCKET.replace("annotations", "anotations"), "error unknown_key anotations"),
        (BUCKET.replace("  annotations", "annotations"), "error unknown_key annotations"),
        (BUCKET.replace("    services", "  services"), "error unknown_key adoption-policy"),
        (
            crossplane("ecs.Service", "web", parameters={"clusterNameRef": {}}),
            "error missing_key forProvider",
        ),
    ],
)
def test_a_fault_is_found_on_its_line(written, expected):
    assert expected in found(written)


@pytest.mark.parametrize(
    "actions", ["Update Delete", "Delete LateInitialize", "Update Delete LateInitialize"]
)
def test_a_set_of_policies_that_crossplane_refuses(actions):
    obj = crossplane(managementPolicies=["Observe", *actions.split()])
    assert "error unsupported_setting managementPolicies" in found(obj)


@pytest.mark.parametrize(
    "written",
    [
        ack(
            "kms.Key",
            {"keyID": "mrk-" + "a" * 32},
            spec={"description": "a"},
            adoption_policy="adopt-or-create",
        ),
        ack("ec2.SecurityGroup", spec={"name": "a", "description": "a", "vpcID": "vpc-1"}, **OR_CREATE),
        ack("iam.Role", {"name": "kept"}, spec=ROLE, read_only="true"),
        labelled(ack("iam.Role", {"name": "kept"}, spec=ROLE), {ADOPTION_LABEL: "a"}),
        ack("route53.HostedZone", {"id": "/hostedzone/Z1"}),
        ack(more={f"rds.{ACK}skip-final-snapshot": "true"}),
        crossplane("sns.PlatformApplication", parameters={"platform": "GCM"}),
        crossplane(managementPolicies=["Observe", "Update", "LateInitialize"]),
        crossplane(
            "eks.AccessEntry", ENTRY, parameters={"clusterName": "blue", "principalArnFromRoleRef": {}}
        ),
        crossplane(api="upbound.io/v1beta2", parameters={"aNewField": 1}),
    ],
)
def test_what_is_only_like_a_fault_is_none(written):
    assert (found(written), lint(to_yaml(written)).adoptions) == ([], 1)


def test_a_label_that_repeats_the_name_as_the_external_name_does_no_harm():
    obj = labelled(crossplane(name=None), {EXTERNAL_NAME: "example"})
    assert not any(line.startswith("error") for line in found(obj))


@pytest.mark.parametrize(
    "value", ["${SITE}-a", "$SITE", "$(SITE)", "{{ site }}", "<path:a#b>", "ENC[AES256_GCM,a]"]
)
def test_a_placeholder_is_not_judged_in_a_file_but_is_in_a_cluster(value):
    objects = [
        ack("sqs.Queue", {"queueURL": value}, name=value, region=value),
        ack(fields=value, adoption_policy=value, deletion_policy=value),
        ack(read_only=value, deletion_policy=None),
        ack(fields={"name": value}, spec={"name": "a"}, adoption_policy="adopt-or-create"),
        crossplane("route53.Zone", value, managementPolicies=value),
        crossplane("sqs.Queue", value, parameters={"region": value, "delaySeconds": value}),
        crossplane("sns.PlatformApplication", parameters={"platform": value}),
        crossplane("ecs.Service", "web", forProvider=value),
    ]
    for obj in objects:
        text = to_yaml(obj)
        assert (found(text), fix(text).text.count(value)) == ([], text.count(value))
        assert any(finding.blocks for finding in validate_new(obj))


def test_what_stands_beside_a_placeholder_is_still_judged():
    obj = ack("ecs.Service", {"name": "web ", "cluster": "${A}", "zone": "${B}"})
    assert sorted(found(obj)) == ["error invalid_value adoption-fields", "error unknown_key adoption-fields"]


def test_a_bare_template_action_is_neither_judged_nor_edited():
    text = BUCKET.replace("name: example", "name: {{ name }}\n  labels: {{ labels }}")
    assert (found(text), fix(text).text) == ([], text)


@pytest.mark.parametrize(
    "wrap", [in_kro, in_composition, in_pipeline, lambda obj: in_pipeline(in_object(obj))]
)
def test_an_adoption_inside_a_wrapper_is_checked_and_fixed(wrap):
    text = to_yaml(wrap(ack(readonly="true")))
    assert found(text) == ["error wrong_mark readonly"]
    assert yaml.safe_load(fix(text).text) == wrap(yaml.safe_load(fix(to_yaml(ack(read_only="true"))).text))


def test_what_a_composition_patches_in_is_not_missing():
    base = {**crossplane("ecs.Service", parameters={"region": "patched"}), "metadata": {}}
    patches = [
        {"fromFieldPath": "spec.id", "toFieldPath": f"metadata.annotations[{EXTERNAL_NAME}]"},
        {"type": "PatchSet", "patchSetName": "place"},
    ]
    sets = [{"name": "place", "patches": [{"fromFieldPath": "spec.forProvider.region"}]}]
    cluster = {"fromFieldPath": "spec.cluster", "toFieldPath": "spec.forProvider.clusterRef.name"}
    assert found(in_composition(base, *patches, cluster, patchSets=sets)) == []
    outward = {**cluster, "type": "ToCompositeFieldPath"}
    assert found(in_composition(base, *patches, outward, patchSets=sets)) == ["error missing_key forProvider"]


SERVICE = {"name": "web", "cluster": "blue"}
SLIPS = [
    (ack(name="My_Queue"), ack(name="my-queue")),
    (ack(readonly="true"), ack(read_only="true")),
    (ack(more={f"s3.{ACK}read-only": "true"}), ack(read_only="true")),
    (ack(deletion_policy=None, deletion_polcy="retian"), ack()),
    (ack(adoption_policy=None), ack()),
    (ack("ecs.Service", {"name": "web", "clustr": "blue"}), ack("ecs.Service", SERVICE)),
    (ack(fields={"name": "arn:aws:s3:::shop-assets"}), ack()),
    (ack(adoption_fields={"name": "shop-assets"}), ack()),
    (ack("s3.bucket"), ack()),
    ({**ack(), "apiVersion": "s3.service.k8s.aws/v1"}, ack()),
    (yaml.safe_load(to_yaml(ack(readonly="true")).replace("annot", "anot")), ack(read_only="true")),
    (labelled(ack(), {f"{ACK}read-only": "true", "a": "b"}), labelled(ack(read_only="true"), {"a": "b"})),
    (labelled(ack(), {"a": "b", f"{ACK}read-only": "true"}), labelled(ack(read_only="true"), {"a": "b"})),
    (annotated(crossplane(), {"crossplane.io/externalName": "shop-assets"}), crossplane()),
    (crossplane(managementPolicies="Observe"), crossplane()),
    (crossplane(deletionPolicy="Orphan"), crossplane()),
    (crossplane(parameters={"region": None, "regoin": "us-east-1"}), crossplane()),
    (crossplane(managementPolicies=None, parameters={"managementPolicies": ["Observe"]}), crossplane()),
]


@pytest.mark.parametrize(("slip", "meant"), SLIPS)
def test_what_has_one_safe_answer_is_fixed_in_any_layout(slip, meant):
    right = yaml.safe_load(fix(to_yaml(meant)).text)
    for layout in LAYOUTS:
        fixed = fix(layout(slip)).text
        assert (yaml.safe_load(fixed), lint(fixed).findings, fix(fixed).text) == (right, [], fixed)


@pytest.mark.parametrize(
    "obj",
    [
        ack(deletion_policy="delet"),
        labelled(ack(), {f"{ACK}read-only": None}),
        ack(deletion_policy=None, deletion_polcy="delete"),
        ack(adoption_policy="adopt-or-creat"),
        ack("eks.Cluster", {"name": "arn:aws:eks:eu-west-1:111122223333:cluster/blue"}),
        crossplane(managementPolicies=["Observe", "Updat"]),
        crossplane(managementPolicies=["*"], deletionPolicy="Orphan"),
        cluster_scoped(parameters={"region": "Ireland"}),
        {**crossplane(), "metadata": {"name": "Shop_Assets"}},
        {**ack(), "metadata": {**ack()["metadata"], "namespace": "team_a"}},
    ],
)
def test_no_guess_grants_more_or_may_mean_another_resource(obj):
    before, after = (
        [f.finding for f in run(to_yaml(obj)).findings if f.finding.blocks] for run in (lint, fix)
    )
    assert before
    assert [(f.path, f.message) for f in after] == [(f.path, f.message) for f in before]


def test_a_corrected_name_never_takes_another_objects():
    text = "---\n".join(to_yaml(ack(name=name, fields={"name": name})) for name in ("A_b", "a_B", "C", "c"))
    fixed = list(yaml.safe_load_all(fix(text).text))
    assert [obj["metadata"]["name"] for obj in fixed] == ["a-b", "a_B", "C", "c"]
    assert fields_of(fixed[0]) == {"name": "A_b"}


def test_a_composition_step_that_runs_code_is_named():
    step = {"step": "a", "input": {"kind": "GoTemplate", "inline": {"template": BUCKET}}}
    assert lint(to_yaml(composition({"pipeline": [step]}))).unchecked == [7]


@seeded
@given(mangled_manifests(), st.sampled_from([dict, in_kro, in_pipeline]))
def test_no_shape_crashes_a_fix_and_a_second_one_changes_nothing(obj, wrap):
    fixed = fix(to_yaml(json.loads(json.dumps(wrap(obj), default=str))))
    assert fix(fixed.text).text == fixed.text
    assert "not_fixed" not in [located.finding.code for located in fixed.findings]


def test_an_adopted_resource_with_a_slip_in_its_kind_is_not_passed_over():
    text = to_yaml(adopted_resource()).replace("AdoptedResource", "Adoptedresource")

    for report in (lint(text), convert_all(text)):
        assert [located.finding.fix for located in report.findings] == ["Write AdoptedResource."]
    assert "kind: AdoptedResource" in fix(text).text
