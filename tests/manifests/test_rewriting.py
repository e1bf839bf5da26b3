import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from adoptui.admission import apply_defaults, validate
from adoptui.manifests.linting import convert_all, fix
from adoptui.mechanisms import to_yaml
from tests.admission.manifests import ACK, TABLE_KEYS, TARGET, ack, adopted_resource, crossplane, fields_of
from tests.admission.test_validation import CLEAN, ERRORS
from tests.support.properties import seeded

WRITTEN = """\
# The café's registry 🚀
---
kind: ConfigMap
data:   {a: no,   b: 012}
---
apiVersion: services.k8s.aws/v1alpha1
kind: AdoptedResource
metadata:
    name: registry   # 🚀 stays
spec:
    aws:
        # by name
        nameOrID: 2024-01-01
        additionalKeys: {registry_id: 012345678901}  # ours
    kubernetes:
        group: ecr.services.k8s.aws
        kind: Repository
        metadata:
            annotations:
                note: |
                    # no comment

# the end"""
FIXED = (
    WRITTEN.replace("# 🚀 stays\n", "# 🚀 stays\n    labels:\n      app.kubernetes.io/managed-by: adoptui\n")
    .replace("2024-01-01", '"2024-01-01"')
    .replace("registry_id: 012345678901", 'registryID: "012345678901"')
    .replace("# no comment\n", f"# no comment\n                {ACK}deletion-policy: retain\n")
)


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_fix_changes_only_what_it_must(start, newline):
    written, fixed = (start + text.replace("\n", newline) for text in (WRITTEN, FIXED))
    assert fix(written).text == fixed
    assert fix(fixed).text == fixed


@pytest.mark.parametrize(
    "name", ["012345678901", "1", "1e3", "no", "null", "0o17", "1_000", "1.10", "2024-1-1"]
)
def test_an_unquoted_identifier_is_read_by_its_source_text(name):
    text = to_yaml(adopted_resource(nameOrID="NAME")).replace("NAME", name)
    assert yaml.safe_load(fix(text).text)["spec"]["aws"]["nameOrID"] == name


LAYOUTS = [
    to_yaml,
    json.dumps,
    lambda obj: json.dumps(obj, indent=2),
    lambda obj: yaml.safe_dump(obj, default_flow_style=True, sort_keys=False),
    lambda obj: yaml.safe_dump(obj, default_flow_style=None, indent=4, width=30),
    lambda obj: yaml.safe_dump(obj, default_style="|"),
    lambda obj: yaml.safe_dump(obj).replace("\n", "  # a comment\n"),
]


@seeded
@given(
    st.sampled_from([*CLEAN, *(row[0] for row in ERRORS if len(str(row[0])) < 5000)]),
    st.sampled_from(LAYOUTS),
)
def test_in_any_layout_a_fix_gives_the_same_object_with_the_webhooks_defaults(obj, layout):
    text = layout(obj)
    read = json.loads if text.startswith(('{"', '{\n  "')) else yaml.safe_load
    fixed = fix(text).text
    assert read(fixed) == json.loads(fix(json.dumps(read(text))).text)
    if not any(finding.remedy for finding in validate(read(text))):
        assert read(fixed) == apply_defaults(read(text))[0]
        assert fixed.count("# a comment") == text.count("# a comment")


def test_a_value_that_an_anchor_shares_is_not_changed_for_others():
    text = (
        "apiVersion: s3.aws.upbound.io/v1beta1\nkind: Bucket\n"
        "metadata: {name: a, labels: &shared {a: b}, annotations: {crossplane.io/external-name: a}}\n"
        "spec: {forProvider: {region: us-east-1, tags: *shared}}\n"
    )
    report = fix(text)
    assert report.text == text
    assert "not_fixed" in [located.finding.code for located in report.findings]


def test_converting_keeps_the_target_its_keys_and_the_comments():
    text = convert_all(WRITTEN).text
    assert text.startswith(
        WRITTEN[: WRITTEN.index("apiVersion")] + "# 🚀 stays\n# by name\n# ours\napiVersion"
    )
    assert text.endswith("\n\n# the end")
    obj = list(yaml.safe_load_all(text))[-1]
    assert (obj["apiVersion"], obj["kind"], obj["metadata"]["name"]) == (
        f"ecr.{ACK}v1alpha1",
        "Repository",
        "registry",
    )
    assert fields_of(obj) == {"name": "2024-01-01", "registryID": "012345678901"}
    assert ("spec" in obj, validate(obj)) == (False, [])


def test_converting_inside_a_list_takes_the_targets_own_name_and_the_region():
    keys = {name: value for name, value in TABLE_KEYS.items() if name != "resourceID"}
    source = adopted_resource(
        TARGET,
        nameOrID="table/orders",
        additionalKeys=keys,
        annotations={f"{ACK}region": "eu-west-1"},
        target={"name": "reads", "namespace": "data"},
    )
    by_arn = adopted_resource("sns.Topic", nameOrID=None, arn="arn:aws:sns:us-east-1:123456789012:a")
    for layout in (to_yaml, json.dumps):
        target, topic = yaml.safe_load(convert_all(layout({"kind": "List", "items": [source, by_arn]})).text)[
            "items"
        ]
        assert (target["metadata"]["name"], target["metadata"]["namespace"]) == ("reads", "data")
        assert (fields_of(target), target["metadata"]["annotations"][f"{ACK}region"]) == (
            TABLE_KEYS,
            "eu-west-1",
        )
        assert fields_of(topic) == {"arn": by_arn["spec"]["aws"]["arn"]}


@pytest.mark.parametrize(
    "source",
    [
        adopted_resource("ecs.Service"),
        adopted_resource("newservice.Thing"),
        adopted_resource(
            annotations={f"{ACK}region": "eu-west-1"}, target={"annotations": {f"{ACK}region": "us-east-1"}}
        ),
    ],
)
def test_what_cannot_be_converted_surely_is_left_with_an_error(source):
    report = convert_all(to_yaml(source))
    assert report.text == to_yaml(source)
    assert any(located.finding.blocks for located in report.findings)


@pytest.mark.parametrize("note", ["|+\n      kept\n\n", "|\n      no final line break"])
def test_a_block_scalar_at_the_end_keeps_its_line_breaks(note):
    text = f"{to_yaml(ack(deletion_policy=None))}    note: {note}"
    assert yaml.safe_load(fix(text).text) == apply_defaults(yaml.safe_load(text))[0]


def test_json_with_an_escaped_emoji_is_fixed_too():
    obj = ack(deletion_policy=None, more={"note": "🚀 and 🚀"})
    assert json.loads(fix(json.dumps(obj)).text) == apply_defaults(obj)[0]


def test_a_policy_under_a_wrong_name_gets_no_default_that_would_grant_more():
    def fixed_spec(**stated):
        return yaml.safe_load(fix(to_yaml(crossplane(managementPolicies=None, **stated))).text)["spec"]

    assert fixed_spec(managementpolicies=["Observe"])["managementPolicies"] == ["Observe"]
    assert fixed_spec(managementPolicys=["Observe"])["managementPolicies"] == ["Observe"]
    assert "managementPolicies" not in fixed_spec(policies=["Observe"])


def test_converting_takes_nulls_and_booleans_in_the_targets_metadata():
    owners = [{"name": "a", "controller": True}]
    source = adopted_resource(
        target={"creationTimestamp": None, "namespace": None, "ownerReferences": owners}
    )
    for layout in (to_yaml, json.dumps):
        metadata = yaml.safe_load(convert_all(layout(source)).text)["metadata"]
        assert (metadata["ownerReferences"], None in metadata.values()) == (owners, False)
