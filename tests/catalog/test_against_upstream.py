"""Every entry agrees with the controllers' own sources and CRDs."""

import json
import re
from functools import cache
from zipfile import ZipFile

import pytest
import yaml

from adoptui.catalog import all_types
from tests.catalog.shapes import UNKNOWN, shape_of

pytestmark = pytest.mark.parametrize("rtype", all_types(), ids=lambda rtype: rtype.name)


@cache
def rows(path):
    return json.loads(path.read_text(encoding="utf-8"))


def schema_of(crd_text):
    crd = yaml.load(crd_text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return crd["spec"]["versions"][-1]["schema"]["openAPIV3Schema"]["properties"]


@pytest.fixture
def ack(upstream, rtype):
    return next(row for row in rows(upstream / "ack" / "kinds.json") if row["type"] == rtype.name)


@pytest.fixture
def crossplane(upstream, rtype):
    wanted = (f"{rtype.crossplane.group}.aws.upbound.io", rtype.crossplane.kind)
    kinds = rows(upstream / "crossplane" / "kinds.json")
    return next(row for row in kinds if (row.get("cluster", {}).get("group"), row["kind"]) == wanted)


def test_keys_are_acks_adoption_fields(rtype, ack):
    fields = ack["adoption_fields"]
    assert set(rtype.keys) == {*fields["required"], *fields["optional"]}
    assert set(rtype.ack.required) == set(fields["required"])
    assert list(rtype.ack.spec_required) == ack["spec_required"]
    assert rtype.ack.plural == ack["plural"]


def test_the_first_key_is_the_one_that_an_adopted_resource_names(rtype, ack):
    adopted = ack["adopted_resource"]
    assert rtype.ack.by_arn == adopted["arn"]
    assert rtype.identifier_key.lower() == (adopted["name_or_id_sets"] or "arn").rpartition(".")[2].lower()
    assert set(rtype.additional_keys) == set(adopted["additional_keys"])


def test_status_identity_maps_keys_to_fields_of_the_status(rtype, ack, upstream):
    status = schema_of((upstream / "ack" / "crds" / ack["crd"]).read_bytes())["status"]["properties"]
    assert rtype.ack.status_identity.keys() <= rtype.keys.keys()
    assert set(rtype.ack.status_identity.values()) <= status.keys()


def test_crossplane_kind_exists_in_both_scopes(rtype, crossplane):
    for scope in ("namespaced", "cluster"):
        assert crossplane[scope]["plural"] == rtype.crossplane.plural
        assert crossplane[scope]["has_region"] == rtype.crossplane.has_region
        assert set(crossplane[scope]["for_provider_required"]) <= {"region", *rtype.crossplane.for_provider}


def test_crossplane_gets_each_parameter_and_separator_of_its_template(rtype, crossplane):
    template = crossplane["external_name"].get("template", "")
    wanted = {name.replace("_", "") for name in re.findall(r"parameters\.(\w+)", template)}
    assert wanted <= {name.lower() for name in rtype.crossplane.for_provider}
    before_name = re.search(r"(.)\{\{ \.external_name", template)
    assert rtype.crossplane.separator == (before_name and before_name[1])


def test_crossplane_expressions_fill_real_fields_from_stored_values(rtype, crossplane, upstream):
    mapping = rtype.crossplane
    scope = {**dict.fromkeys([*rtype.keys, "arn"], UNKNOWN), "details": dict.fromkeys(rtype.read.details)}
    for expression in (mapping.external_name, *mapping.for_provider.values(), *mapping.refuse.values()):
        shape_of(expression, scope)
    if mapping.for_provider:
        with ZipFile(upstream / "crossplane" / "crds.zip") as archive:
            spec = schema_of(archive.read(crossplane["namespaced"]["crd"]))["spec"]["properties"]
        assert mapping.for_provider.keys() <= spec["forProvider"]["properties"].keys()
