"""The rules for Crossplane name real calls and fields, and leave out only what Terraform computes."""

import pytest

from adoptui.aws.shapes import shape_of
from adoptui.catalog import all_types, get_type
from adoptui.catalog.arguments import arguments_of
from adoptui.catalog.hazards import hazards_of
from adoptui.catalog.provider_rules import all_rules
from adoptui.catalog.reading import parameters
from adoptui.permissions.iam import actions_of
from tests.catalog.entries import each
from tests.catalog.test_against_botocore import complaints, operation, result_shape
from tests.handover.generate_marks import fields
from tests.kinds.upjet import crd_schema
from tests.support.iam_actions import action_of, real_actions

pytestmark = pytest.mark.usefixtures("upstream")


def paths_in(rtype, half):
    return dict(fields(crd_schema(rtype.crossplane.terraform, "spec", half))).keys()


@each(list(map(get_type, all_rules())))
def test_rules_agree_with_botocore_the_crd_and_terraform(rtype):
    rules, arguments = all_rules()[rtype.name], arguments_of(rtype)
    if call := rules.read:
        model = operation(rtype, call)
        assert complaints(parameters(call, dict.fromkeys(rtype.keys, "sample")), model) == []
        assert action_of(model) in actions_of(rtype)
        assert action_of(model).lower() in real_actions()
    for expression in filter(
        None, [*rules.maps.values(), *rules.blocks.values(), *(r.aws for r in rules.refuse)]
    ):
        shape_of(expression, result_shape(rtype, rules.read or rtype.get))
    named = {
        *rules.blocks,
        *rules.hashed,
        *rules.prefixes,
        *rules.superseded,
        *rules.superseded.values(),
        *(path for r in rules.refuse for path in (r.has, *r.lacks) if path),
    }
    assert named <= paths_in(rtype, "forProvider")
    assert set(rules.maps) <= set(arguments.maps)
    assert set(rules.leave_out) <= arguments.computed
    assert not rules.superseded.keys() & arguments.defaults.keys()
    assert set(rules.not_in_aws) <= paths_in(rtype, "initProvider")
    assert all(arguments.defaults[name] for name in rules.not_in_aws)


@each([rtype for rtype in all_types() if rtype.crossplane and hazards_of(rtype).written_paths("crossplane")])
def test_initprovider_has_each_field_that_others_write(rtype):
    assert set(hazards_of(rtype).written_paths("crossplane")) <= paths_in(rtype, "initProvider")
