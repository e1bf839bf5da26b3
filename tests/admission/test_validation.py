import re
from pathlib import Path

import pytest

from adoptui.admission import validate
from tests.admission.manifests import (
    ACK,
    POLICY,
    TABLE_KEYS,
    TARGET,
    ack,
    adopted_resource,
    cluster_scoped,
    crossplane,
    scalable_target,
    scaling_policy,
    without,
)

ROOT = Path(__file__).resolve().parents[2]
FIELDS = f"[{ACK}adoption-fields]"
SLASHED = "DynamoDBReadCapacityUtilization:table/mytable"
TABLE_PARAMETERS = {**without(TABLE_KEYS, "resourceID"), "resourceId": "table/mytable"}
JET = "jet.crossplane.io/v1alpha2"
ECS_ARN = "arn:aws:ecs:us-east-1:123456789012:cluster/blue"


def labelled(obj, labels):
    return {**obj, "metadata": {**obj["metadata"], "labels": labels}}


def annotated(obj, annotations):
    return {**obj, "metadata": {**obj["metadata"], "annotations": annotations}}


def or_create(spec, **marks):
    keys = {"name": "web", "cluster": "green"}
    return ack("ecs.Service", keys, spec=spec, adoption_policy="adopt-or-create", **marks)


def slashed(**spec):
    return cluster_scoped("appautoscaling.Policy", SLASHED, parameters=TABLE_PARAMETERS, **spec)


# (the manifest, its only error's code, the end of its field, words in it)
ERRORS = [
    (ack(TARGET, without(TABLE_KEYS, "serviceNamespace")), "missing_key", ".serviceNamespace", "stops"),
    (ack(TARGET, without(TABLE_KEYS, "scalableDimension")), "missing_key", ".scalableDimension", "may bind"),
    (ack(POLICY, TABLE_KEYS), "missing_key", ".policyName", "may bind"),
    (ack("ecs.Service", {"name": "web"}), "missing_key", ".cluster", "may bind another"),
    (ack(fields={"name": ""}), "missing_key", ".name", "stops"),
    (ack(adoption_fields=None), "missing_key", FIELDS, "The keys are name"),
    (ack(adoption_policy=None), "missing_key", "adoption-policy]", "tries to create"),
    (ack(spec={}), "missing_key", "spec.name", "remove spec"),
    (ack(adoption_policy="adopt-or-create"), "missing_key", "spec.name", "only from the spec"),
    (ack(name=""), "missing_key", "metadata.name", "no name"),
    (ack("ecr.Repository", {"name": "a", "registyID": "1"}), "unknown_key", ".registyID", "mean registryID?"),
    (ack(fields={"name": "a", "region": "eu-west-1"}), "unknown_key", ".region", "It takes name"),
    (ack(fields={"Name": "a"}), "unknown_key", ".Name", "Did you mean name?"),
    (ack(fields={"name": "a", "Name": "b"}), "unknown_key", ".Name", "Remove it"),
    (ack(fields={"name": "arn:aws:s3:::shop-assets"}), "invalid_value", ".name", 'Write "shop-assets"'),
    (ack("iam.Policy", {"arn": "read-orders"}), "invalid_value", ".arn", "an ARN is wanted"),
    (ack("sqs.Queue", {"queueURL": "orders"}), "invalid_value", ".queueURL", "a URL is wanted"),
    (ack("ec2.VPC", {"vpcID": "main"}), "invalid_value", ".vpcID", '"vpc-"'),
    (ack(fields={"name": "a "}), "invalid_value", ".name", "spaces"),
    (
        ack(TARGET, {**TABLE_KEYS, "serviceNamespace": "dynamo"}),
        "invalid_value",
        "Namespace",
        "mean dynamodb",
    ),
    (ack(fields={"name": 1}), "invalid_value", ".name", 'Write "1"'),
    (ack(fields="{name: a}"), "invalid_value", FIELDS, "at character 2"),
    (ack(fields='["a"]'), "invalid_value", FIELDS, "not a JSON object"),
    (ack(fields='{"name": null}'), "invalid_value", FIELDS, "not a string"),
    (ack(fields='{"name": "a", "name": "b"}'), "invalid_value", FIELDS, "given twice"),
    (ack(fields="[" * 100_000), "invalid_value", FIELDS, "too deeply"),
    (ack(adoption_fields={"name": "a"}), "invalid_value", FIELDS, "JSON object of strings in quotes"),
    (ack(adoption_policy="import"), "invalid_value", "adoption-policy]", "adopt, adopt-or-create"),
    (ack(deletion_policy="Orphan"), "invalid_value", "deletion-policy]", "retain"),
    (ack(read_only="yes"), "invalid_value", "read-only]", "true, false"),
    (ack(region="Ireland"), "invalid_value", "region]", "not an AWS region"),
    (ack(name="adopted_scaling_policy"), "invalid_name", "metadata.name", 'Try "adopted-scaling-policy"'),
    (labelled(ack(), {"team": "a b"}), "invalid_value", "labels.team", "label value"),
    (ack(readonly="true"), "wrong_mark", "readonly]", f"Did you mean {ACK}read-only?"),
    (ack(more={"service.k8s.aws/deletion-policy": "retain"}), "wrong_mark", "policy]", f"mean {ACK}deletion"),
    (ack(more={"crossplane.io/external-name": "a"}), "wrong_mark", "external-name]", "ACK adopts by"),
    (labelled(ack(), {f"{ACK}read-only": "true"}), "wrong_mark", "read-only]", "Move it"),
    (
        ack(adoption_policy=None, force_adoption="true"),
        "deprecated",
        "force-adoption]",
        "adoption-policy: adopt",
    ),
    (
        ack(adoption_policy="adopt-or-create", read_only="true", spec={"name": "shop-assets"}),
        "unsupported_setting",
        "adoption-policy]",
        "cannot be created",
    ),
    (or_create({"name": "web"}, adoption_fields=None), "missing_key", "spec.cluster", "only from the spec"),
    (or_create({"name": "web"}), "missing_key", "spec.cluster", "another resource"),
    (or_create({"name": "web", "cluster": "blue"}), "invalid_value", "spec.cluster", 'Write "green"'),
    (ack("sns.Topic", {"arn": "arn:aws:sqs:us-east-1:123456789012:a"}), "invalid_value", ".arn", "sns.Topic"),
    (crossplane("iam.Policy", "teams/shop/read"), "invalid_value", "external-name]", "forProvider.path"),
    (adopted_resource(annotations={f"{ACK}read-only": "true"}), "wrong_mark", "read-only]", "Move it"),
    (
        crossplane(managementPolicys=["Observe"]),
        "unknown_key",
        "spec.managementPolicys",
        "mean managementPolicies",
    ),
    (
        crossplane(parameters={"managementPolicies": []}),
        "unknown_key",
        "forProvider.managementPolicies",
        "Move it",
    ),
    (scalable_target(5, 4), "out_of_range", "spec.minCapacity", "above maxCapacity (4)"),
    (scalable_target(-1, 4), "out_of_range", "spec.minCapacity", "negative"),
    (scaling_policy(90.5), "out_of_range", ".targetValue", "Use 20 to 90"),
    (scaling_policy(70, "LambdaProvisionedConcurrencyUtilization"), "out_of_range", "Value", "0.1 to 0.9"),
    (scaling_policy(101, "ECSServiceAverageCPUUtilization"), "out_of_range", "Value", "0 to 100"),
    (scaling_policy(1e200, "ALBRequestCountPerTarget"), "out_of_range", "Value", "outside"),
    (adopted_resource(nameOrID=None), "missing_key", "aws.nameOrID", "Nothing says"),
    (adopted_resource(nameOrID=None, arn="arn:aws:s3:::a-b"), "invalid_value", "aws.arn", 'nameOrID: "a-b"'),
    (adopted_resource("sns.Topic"), "invalid_value", "aws.nameOrID", "Give arn"),
    (adopted_resource("ecs.Service"), "missing_key", "additionalKeys.cluster", "may bind"),
    (adopted_resource(additionalKey={}), "unknown_key", "aws.additionalKey", "mean additionalKeys"),
    (adopted_resource(target={"name": "A_b"}), "invalid_name", "kubernetes.metadata.name", '"a-b"'),
    (adopted_resource(annotations={f"{ACK}region": "eu-west-1"}), "region_mismatch", "region]", "eu-west-1"),
    (adopted_resource(target={"annotations": {f"{ACK}region": "eu-west-1"}}), "region_mismatch", "n]", "eu-"),
    (slashed(), "unsafe_external_name", "external-name]", 'keeps "mytable"'),
    (slashed(managementPolicies=None), "unsafe_external_name", "external-name]", "with ACK"),
    (
        crossplane("ecs.Service", "blue/web", parameters={"cluster": "blue"}),
        "unsafe_external_name",
        "e]",
        "alone",
    ),
    (crossplane("ecs.Service", "web"), "missing_key", "forProvider.cluster", "needs cluster"),
    (
        crossplane("ecs.Service", "web", parameters={"cluster": ECS_ARN}),
        "invalid_value",
        "cluster",
        "is an ARN",
    ),
    (
        crossplane("ecs.Service", "web", api=JET, parameters={"cluster": ECS_ARN}),
        "external_name_rejected",
        "e]",
        "blue/web",
    ),
    (crossplane("rds.Instance", "shop-db"), "invalid_value", "external-name]", "DbiResourceId"),
    (crossplane("sqs.Queue", "orders"), "invalid_value", "external-name]", "a URL is wanted"),
    (crossplane("iam.Policy", "arn:aws:iam::123456789012:policy/a"), "invalid_value", "e]", "is an ARN"),
    (crossplane("ec2.VPC", None), "missing_key", "external-name]", "no external name"),
    (crossplane(parameters={"region": None}), "missing_key", "forProvider.region", "where to look"),
    (crossplane(deletionPolicy="Orphan"), "unsupported_setting", "spec.deletionPolicy", "namespaced"),
    (cluster_scoped(deletionPolicy="retain"), "invalid_value", "spec.deletionPolicy", "Orphan, Delete"),
    (crossplane(managementPolicies=["ObserveOnly"]), "invalid_value", "Policies[0]", "mean Observe?"),
    (crossplane(managementPolicies="Observe"), "invalid_value", "managementPolicies", "not a list"),
    (crossplane(managementPolicies=["Update"]), "unsupported_setting", "managementPolicies", "has Observe"),
    (crossplane(providerConfigRef={"name": "a"}), "missing_key", "providerConfigRef.kind", "ProviderConfig"),
    (annotated(crossplane(), {"crossplane.io/externalName": "a"}), "wrong_mark", "Name]", "external-name?"),
]

CLEAN = [
    ack(),
    ack(read_only="True", region="us-gov-west-1", more={"example.com/region": "north", "note": "1"}),
    ack("ecs.Service", {"name": "d(1)", "cluster": ECS_ARN}),
    ack("ecs.Service", {"name": "web"}, spec={"name": "web", "cluster": "blue"}),
    ack("ecr.Repository", {"name": "shop/web"}),
    ack(adoption_policy="adopt-or-create", adoption_fields=None, spec={"name": "a"}),
    ack(adoption_policy=None, adopted="true"),
    ack(deletion_policy=None, read_only="true"),
    or_create({"name": "web", "clusterRef": {"from": {"name": "green"}}}),
    scalable_target(0, 0),
    scaling_policy(20),
    scaling_policy(5000, "ALBRequestCountPerTarget"),
    crossplane(),
    cluster_scoped(deletionPolicy="Delete"),
    cluster_scoped(managementPolicies=None, deletionPolicy="Orphan"),
    crossplane("ecs.Service", "web", parameters={"clusterRef": {"name": "blue"}}),
    crossplane("ecs.Service", "blue/web", api=JET),
]

UNRELATED = [
    labelled(ack(adoption_policy=None, adoption_fields=None), {"external-name": "shop", "adopt": "false"}),
    ack(adoption_policy=None, adoption_fields=None, deletion_policy="nonsense", name="Not_Valid"),
    ack(adoption_policy=None, adoption_fields=None, more={"example.com/adoption-policy": "x"}),
    crossplane(name=None, managementPolicies=None),
    {**ack(name="Not_Valid"), "apiVersion": "apps/v1"},
    {**crossplane(), "apiVersion": "storage.gcp.upbound.io/v1beta1"},
    *({}, [], "text", None, {"apiVersion": ["s3.services.k8s.aws"]}),
]


@pytest.mark.parametrize(("obj", "code", "field", "words"), ERRORS)
def test_each_fault_is_one_error_with_its_field_and_fix(obj, code, field, words):
    (error,) = [finding for finding in validate(obj) if finding.blocks]
    assert error.code == code
    assert error.field.endswith(field)
    assert words in f"{error.message} {error.fix}"


@pytest.mark.parametrize("obj", CLEAN + UNRELATED)
def test_what_is_right_or_no_adoption_gets_no_word(obj):
    assert validate(obj) == []


@pytest.mark.parametrize(
    ("obj", "code"),
    [
        (ack(deletion_policy=None), "would_delete"),
        (ack(deletion_policy="delete"), "would_delete"),
        (crossplane(managementPolicies=None), "would_delete"),
        (cluster_scoped(managementPolicies=["*"]), "would_delete"),
        (cluster_scoped(managementPolicies=["Observe", "Delete"], deletionPolicy="Orphan"), "would_delete"),
        (crossplane(name=None), "missing_key"),
        (adopted_resource(), "deprecated"),
        (ack("newservice.Thing"), "unknown_kind"),
        (scalable_target("i(1)", 2), "invalid_value"),
    ],
)
def test_a_warning_does_not_block(obj, code):
    assert [(finding.code, finding.blocks) for finding in validate(obj)] == [(code, False)]


@pytest.mark.parametrize(
    "key",
    [
        f"{ACK}adoption-polcy",
        f"{ACK}adpotion-policy",
        f"{ACK}adaption-policy",
        "adoption-policy",
        "ack/adoption_policy",
    ],
)
def test_an_object_whose_only_mark_is_misspelt_is_still_judged(key):
    obj = ack(adoption_policy=None, adoption_fields=None, more={key: "adopt"})
    assert f"Did you mean {ACK}adoption-policy?" in [finding.fix for finding in validate(obj)]


def test_all_faults_are_reported_together():
    obj = ack(
        TARGET, {"resourceID": "a", "serviceNamspace": "ecs"}, name="A", region="x", deletion_policy=None
    )
    codes = sorted(finding.code for finding in validate(obj))
    assert codes == [
        "invalid_name",
        "invalid_value",
        "missing_key",
        "missing_key",
        "unknown_key",
        "would_delete",
    ]


@pytest.mark.parametrize("name", ["Web", "-web", "web.", "a..b", "wéb", "web\n", "x" * 254])
def test_an_invalid_name_gets_a_valid_suggestion(name):
    (error,) = validate(ack(name=name))
    assert "\n" not in str(error)
    assert validate(ack(name=error.fix.rpartition('Try "')[2].rstrip('".'))) == []


def test_the_docs_list_every_code():
    source = "".join(
        p.read_text() for part in ("admission", "manifests") for p in (ROOT / "adoptui" / part).rglob("*.py")
    )
    in_source = set(re.findall(r'(?:Finding|warning|Unreadable|correction ?= ?)\(\s*"(\w+)"', source))
    in_docs = set(re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "rules.md").read_text(), re.MULTILINE))
    assert len(in_source) > 15
    assert in_source | {code for _, code, _, _ in ERRORS} <= in_docs
