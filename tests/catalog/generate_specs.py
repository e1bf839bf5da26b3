"""Writes adoptui/catalog/specs from the real CRDs. Run it with `python -m`, for all or named services."""

import json
import operator
import re
import sys
from functools import reduce

from adoptui.catalog import service, service_names
from adoptui.catalog.field_types import ANY_KEY, SPECS_FOLDER
from adoptui.sandbox.kinds import ack_kind, crossplane_kinds
from tests.upstream import real_crds

REFERENCE_FIELDS = {"from", "matchControllerRef", "policy"}
ACK_ENDINGS = ("", "ID", "Id", "ARN", "Arn", "Name", "Identifier")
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


def references(schema):
    """Each field that takes its value from another object, with the fields that name that object."""
    fields, found = schema.get("properties", {}), {}
    for name, field in fields.items():
        if is_reference(name, field.get("properties")):
            stem = re.sub("(Ref|Selector)$", "", name)
            # Crossplane says which field it fills. ACK drops that field's ending.
            said = re.search(r"to populate (\w+)", field.get("description", ""))
            candidates = [said[1]] if said else [stem + ending for ending in ACK_ENDINGS]
            if filled := next((candidate for candidate in candidates if candidate in fields), None):
                found.setdefault(filled, []).append(name)
    return found


def real_schemas(name):
    return (row[:3] for row in schemas_and_crds(name))


def schemas_and_crds(name):
    """For each of a service's types and controllers: the schemas of `spec` or `forProvider`, and the CRDs."""
    types = list(service(name).types.values())
    by_name = {crd["metadata"]["name"]: crd["spec"] for crd in real_crds(types)}

    def specs_of(crds):
        return [v["schema"]["openAPIV3Schema"]["properties"]["spec"] for crd in crds for v in crd["versions"]]

    for rtype in types:
        if rtype.ack.plural:
            crds = [by_name[ack_kind(rtype).crd_name]]
            yield rtype, "ack", specs_of(crds), crds
        if crds := [by_name[kind.crd_name] for kind in crossplane_kinds(rtype)]:
            yield rtype, "crossplane", [spec["properties"]["forProvider"] for spec in specs_of(crds)], crds


def spec_file(name):
    entries = {}
    for rtype, controller, schemas, crds in schemas_and_crds(name):
        entries[f"{controller}:{rtype.kind}"] = reduce(merge, map(shape, schemas))
        entries[f"{controller}:{rtype.kind}:versions"] = {
            crd["group"]: sorted(version["name"] for version in crd["versions"]) for crd in crds
        }
        if found := reduce(operator.or_, map(references, schemas)):
            entries[f"{controller}:{rtype.kind}:references"] = found
    lines = [
        f'"{key}": {json.dumps(value, sort_keys=True, separators=(",", ":"))}'
        for key, value in entries.items()
    ]
    return SPECS_FOLDER / f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    for path, text in map(spec_file, sys.argv[1:] or service_names()):
        path.write_text(text, encoding="utf-8")
