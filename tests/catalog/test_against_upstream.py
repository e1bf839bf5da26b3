"""Every entry agrees with the controllers' own sources and CRDs."""

import json
import re
from functools import cache

import pytest

from adoptui.aws.shapes import UNKNOWN, shape_of
from tests.catalog.entries import chosen_types, each
from tests.upstream import real_crds

each_ack_type = each([rtype for rtype in chosen_types() if rtype.ack.plural])
each_crossplane_type = each([rtype for rtype in chosen_types() if rtype.crossplane])


@cache
def rows(path):
    return json.loads(path.read_text(encoding="utf-8"))


def stored_values(rtype):
    names = [*rtype.keys, "arn", "account", "region"]
    return {**dict.fromkeys(names, UNKNOWN), "details": dict.fromkeys(rtype.read.details)}


@pytest.fixture
def ack(upstream, rtype):
    return next(row for row in rows(upstream / "ack" / "kinds.json") if row["type"] == rtype.name)


@pytest.fixture
def crossplane(upstream, rtype):
    wanted = (f"{rtype.crossplane.group}.aws.upbound.io", rtype.crossplane.kind)
    kinds = rows(upstream / "crossplane" / "kinds.json")
    return next(row for row in kinds if (row.get("cluster", {}).get("group"), row["kind"]) == wanted)


@each_ack_type
def test_keys_are_acks_adoption_fields(rtype, ack):
    fields, mapping = ack["adoption_fields"], rtype.ack
    assert set(rtype.ack_keys) == {*fields["required"], *fields["optional"]}
    assert set(mapping.required) == set(fields["required"])
    assert list(mapping.spec_required) == ack["spec_required"]
    assert mapping.plural == ack["plural"]
    assert set(mapping.name_or_arn) <= rtype.ack_keys.keys()
    assert set(mapping.narrowing) <= set(fields["optional"])
    assert set(mapping.ignores) <= rtype.keys.keys()
    for expression in (
        *mapping.refuse.values(),
        *(f.value for f in mapping.other_fields.values() if f.value),
    ):
        shape_of(expression, stored_values(rtype))


@each_ack_type
def test_what_is_sent_is_what_an_adopted_resource_reads(rtype, ack):
    adopted = ack["adopted_resource"]
    assert rtype.ack.by_arn == adopted["arn"]
    named = adopted["name_or_id_sets"] or ("arn" if adopted["arn"] else "")
    assert rtype.ack_name_key.lower() == named.rpartition(".")[2].lower()
    unsent = {name for name, field in rtype.ack.other_fields.items() if not field.value}
    assert set(rtype.ack_keys) - {rtype.ack_name_key} - unsent == set(adopted["additional_keys"]) - unsent


@each_ack_type
def test_an_adoption_can_be_verified_by_fields_that_the_crd_has(rtype, ack):
    [crd] = [crd for crd in real_crds([rtype]) if crd["spec"]["group"] == ack["group"]]
    schema = crd["spec"]["versions"][-1]["schema"]["openAPIV3Schema"]["properties"]
    mapping = rtype.ack
    for part, fields in (("status", mapping.status_identity), ("spec", mapping.spec_identity)):
        assert fields.keys() <= rtype.keys.keys()
        for expression in fields.values():
            shape_of(expression, dict.fromkeys(schema[part]["properties"]))
    has_arn = rtype.read.arn and mapping.reports_arn
    assert has_arn or mapping.status_identity or mapping.spec_identity or rtype.unavailable


@each_crossplane_type
def test_crossplane_kind_exists_in_both_scopes(rtype, crossplane):
    mapping = rtype.crossplane
    assert mapping.terraform == crossplane["terraform"]
    for scope in ("namespaced", "cluster"):
        assert crossplane[scope]["plural"] == mapping.plural
        assert crossplane[scope]["has_region"] == mapping.has_region
        assert set(crossplane[scope]["for_provider_required"]) <= {"region", *mapping.for_provider}
    is_in_a_region = rtype.scope == "regional" or rtype.read.region
    assert is_in_a_region or not mapping.has_region or "region" in mapping.for_provider


@each_crossplane_type
def test_crossplane_gets_each_parameter_and_separator_of_its_template(rtype, crossplane):
    template = crossplane["external_name"].get("template", "")
    wanted = {name.replace("_", "") for name in re.findall(r"parameters\.(\w+)", template)}
    assert wanted - {"region"} <= {name.lower() for name in rtype.crossplane.for_provider}
    if crossplane["external_name"]["is"] != "custom":
        before_name = re.search(r"(.)\{\{ ?\.external_name", template)
        assert rtype.crossplane.separator == (before_name and before_name[1])


@each_crossplane_type
def test_crossplane_expressions_read_stored_values(rtype):
    mapping = rtype.crossplane
    expressions = [mapping.external_name, mapping.terraform_id, *mapping.for_provider.values()]
    for expression in filter(None, [*expressions, *mapping.refuse.values()]):
        shape_of(expression, stored_values(rtype))
