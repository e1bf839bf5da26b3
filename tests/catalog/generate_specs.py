"""Writes adoptui/catalog/specs from the real CRDs. Run it with `python -m`, for all or named services."""

import json
import sys
from functools import reduce

from adoptui.catalog import service, service_names
from adoptui.catalog.field_types import ANY_KEY, SPECS_FOLDER
from adoptui.sandbox.kinds import ack_kind, crossplane_kinds
from tests.upstream import real_crds

REFERENCE_FIELDS = {"from", "matchControllerRef", "policy"}
DEEPEST = 6  # WAF rules and QuickSight definitions nest for megabytes


def shape(schema, depth=0):
    if schema.get("type") == "array":
        return shape(schema["items"], depth)
    if schema.get("type") != "object":
        return schema.get("type")
    if depth == DEEPEST:
        return None
    fields = dict(schema.get("properties", {}))
    if isinstance(schema.get("additionalProperties"), dict):
        fields[ANY_KEY] = schema["additionalProperties"]
    shapes = {name: shape(field, depth + 1) for name, field in fields.items()}
    return {name: found for name, found in shapes.items() if found and not is_reference(name, found)}


def is_reference(name, found):
    """References to other Kubernetes objects are most of a CRD, and hold no AWS value."""
    return (
        name.endswith(("Ref", "Refs", "Selector"))
        and isinstance(found, dict)
        and REFERENCE_FIELDS & set(found)
    )


def merge(one, other):
    """Versions and scopes share a shape. A field on whose type they disagree is left out."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return one if one == other else None
    return {
        name: merge(one.get(name, other.get(name)), other.get(name, one.get(name))) for name in one | other
    }


def real_schemas(name):
    """For each of a service's types and controllers, the schemas of `spec` or `forProvider` in its CRDs."""
    types = list(service(name).types.values())
    specs = {
        crd["metadata"]["name"]: [
            version["schema"]["openAPIV3Schema"]["properties"]["spec"] for version in crd["spec"]["versions"]
        ]
        for crd in real_crds(types)
    }

    def specs_of(*kinds):
        return [spec for kind in kinds for spec in specs[f"{kind.plural}.{kind.group}"]]

    for rtype in types:
        if rtype.ack.plural:
            yield rtype, "ack", specs_of(ack_kind(rtype))
        if schemas := [spec["properties"]["forProvider"] for spec in specs_of(*crossplane_kinds(rtype))]:
            yield rtype, "crossplane", schemas


def spec_file(name):
    lines = []
    for rtype, controller, schemas in real_schemas(name):
        merged = json.dumps(reduce(merge, map(shape, schemas)), sort_keys=True, separators=(",", ":"))
        lines.append(f'"{controller}:{rtype.kind}": {merged}')
    return SPECS_FOLDER / f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    for path, text in map(spec_file, sys.argv[1:] or service_names()):
        path.write_text(text, encoding="utf-8")
