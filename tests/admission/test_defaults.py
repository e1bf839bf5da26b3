from copy import deepcopy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adoptui.admission import apply_defaults, validate, validate_delete, validate_update
from adoptui.admission.convert import convert
from adoptui.admission.values import Unquoted
from tests.admission.manifests import (
    ACK,
    TABLE_KEYS,
    TARGET,
    ack,
    adopted_resource,
    cluster_scoped,
    crossplane,
    fields_of,
    scalable_target,
    scaling_policy,
)
from tests.admission.test_validation import CLEAN, ERRORS, UNRELATED
from tests.support.properties import seeded

SEVENTY = [70, 70.0, "70", "70.0", "d(70.0)", "i(70)", "i(70.0)", " d( 7e1 ) ", Unquoted("070")]


def defaulted(obj):
    return apply_defaults(obj)[0]


def test_a_bare_ack_adoption_gets_the_label_and_retains():
    metadata = defaulted(ack(deletion_policy=None))["metadata"]
    assert metadata["labels"] == {"app.kubernetes.io/managed-by": "adoptui"}
    assert metadata["annotations"][f"{ACK}deletion-policy"] == "retain"


@pytest.mark.parametrize(
    "obj",
    [
        adopted_resource(target={}),
        crossplane(managementPolicies=None),
        cluster_scoped(managementPolicies=None),
    ],
)
def test_every_other_mechanism_comes_to_retain_too(obj):
    assert "would_delete" in [finding.code for finding in validate(obj)]
    assert [finding for finding in validate(defaulted(obj)) if finding.code != "deprecated"] == []


@pytest.mark.parametrize(
    "obj",
    [
        ack(deletion_policy="delete"),
        crossplane(managementPolicies=["*"]),
        cluster_scoped(deletionPolicy="Delete"),
    ],
)
def test_a_stated_value_is_never_overridden(obj):
    obj["metadata"]["labels"] = {"app.kubernetes.io/managed-by": "Helm"}
    assert apply_defaults(obj) == (obj, [])


@pytest.mark.parametrize("obj", [*UNRELATED, ack(adoption_policy=None, fields={"Name": 1})])
def test_what_does_not_ask_for_adoption_is_not_touched(obj):
    assert defaulted(obj) is obj


def test_key_names_and_enum_case_become_canonical_with_warnings():
    typed = {"resource_id": "table/orders", "ServiceNamespace": "DynamoDB"}
    obj, warnings = apply_defaults(
        ack(TARGET, typed | {"scalable-dimension": "dynamodb:table:readcapacityunits"})
    )
    assert fields_of(obj) == TABLE_KEYS
    assert {(w.code, w.blocks) for w in warnings} == {("key_corrected", False), ("value_corrected", False)}


@pytest.mark.parametrize(
    ("old", "current"),
    [
        (ack(adoption_policy=None, force_adoption="true"), ack()),
        (
            crossplane(name=None, managementPolicies=None, managementPolicy="ObserveOnly"),
            crossplane(name=None),
        ),
        (cluster_scoped(providerRef={"name": "a"}), cluster_scoped(providerConfigRef={"name": "a"})),
    ],
)
def test_a_deprecated_spelling_is_folded_with_a_warning(old, current):
    obj, warnings = apply_defaults(old)
    assert (obj, [warning.code for warning in warnings]) == (defaulted(current), ["deprecated"])


def test_stripped_quotes_are_restored_also_for_a_kind_that_the_catalog_lacks():
    legacy = defaulted(adopted_resource("newservice.Thing", additionalKeys={"version": 1, "on": True}))
    assert legacy["spec"]["aws"]["additionalKeys"] == {"version": "1", "on": "true"}
    fields = fields_of(defaulted(ack("newservice.Thing", '{"version": 1, "minor": 1.10, "big": 1e3}')))
    assert fields == {"version": "1", "minor": "1.10", "big": "1e3"}


@pytest.mark.parametrize("written", SEVENTY)
def test_a_number_however_written_is_the_same_value(written):
    capacity = defaulted(scalable_target(written, 100))["spec"]["minCapacity"]
    target = defaulted(scaling_policy(written))["spec"]["targetTrackingScalingPolicyConfiguration"][
        "targetValue"
    ]
    assert capacity == target == 70
    if not isinstance(written, int | float):
        assert (type(capacity), type(target)) == (int, float)


@pytest.mark.parametrize("written", ["i(1.5)", "d()", "d(NaN)", "d(inf)", "ten", "", True, "1e999", "7٠"])  # noqa: RUF001
def test_what_is_no_number_is_an_error_naming_the_field(written):
    for obj, field in (
        (scalable_target(written, 9), "minCapacity"),
        (scaling_policy(written), "targetValue"),
    ):
        (error,) = validate(defaulted(obj))
        assert (error.code, error.blocks, error.path[-1]) == ("invalid_value", True, field)


@pytest.mark.parametrize("written", ["d(1.5)", 1.5, 2**63])
def test_an_integer_field_takes_only_what_fits(written):
    assert "spec.minCapacity" in [
        f.field for f in validate(scalable_target(written, 9)) if f.code == "invalid_value"
    ]


def test_the_schema_decides_and_a_name_that_looks_like_a_hint_stays():
    spec = {"queueName": "d(1)", "delaySeconds": 5, "fifoQueue": True, "tags": {"n": "i(3)"}, "future": 5}
    obj = defaulted(ack("sqs.Queue", {"queueURL": "https://a"}, spec=spec))
    assert obj["spec"] == {**spec, "delaySeconds": "5", "fifoQueue": "true"}
    parameters = {"delaySeconds": "5", "fifoQueue": "true", "name": 1}
    for_provider = defaulted(crossplane("sqs.Queue", "https://a", parameters=parameters))["spec"][
        "forProvider"
    ]
    assert for_provider == {"region": "us-east-1", "delaySeconds": 5, "fifoQueue": True, "name": "1"}


scalars = st.sampled_from(
    [None, True, 1, 1.5, "", "Adopt", "Observe", "d(1)", "{}", Unquoted("null"), Unquoted("01")]
)
junk = st.recursive(
    scalars,
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "a"]), inner),
    max_leaves=4,
)


@st.composite
def mangled_manifests(draw):
    obj = deepcopy(draw(st.sampled_from([*CLEAN, *(row[0] for row in ERRORS)])))
    for _ in range(draw(st.integers(0, 2))):
        node = obj
        key = draw(st.sampled_from(sorted(node)))
        while isinstance(node[key], dict) and node[key] and draw(st.integers(0, 4)):
            node = node[key]
            key = draw(st.sampled_from(sorted(node)))
        node[key] = draw(junk)
    return obj


@seeded
@given(mangled_manifests())
def test_defaulting_any_manifest_is_pure_and_idempotent_and_leaves_nothing_to_correct(obj):
    before = deepcopy(obj)
    once = defaulted(obj)
    assert obj == before
    assert defaulted(once) == once
    assert [finding for finding in validate(once) if finding.correction] == []


@seeded
@given(mangled_manifests(), mangled_manifests())
def test_no_shape_crashes_a_rule_and_an_unchanged_object_is_never_blocked(one, other):
    bound = {**one, "status": {"ackResourceMetadata": {"arn": "a"}, "atProvider": {"id": "a"}}}
    assert validate_update(bound, bound) == []
    assert not any(finding.blocks for finding in validate_delete(one))
    assert all(finding.fix for finding in validate_update(bound, other) + convert(one)[1])
