"""Writes adoptui/catalog/specs from the real CRDs. Run it as `python -m tests.catalog.generate_specs`."""

import json
from functools import reduce

from adoptui.catalog import service, service_names
from adoptui.catalog.field_types import ANY_KEY, SPECS_FOLDER
from adoptui.sandbox.kinds import ack_kind, crossplane_kinds
from tests.upstream import real_crds

REFERENCE_FIELDS = {"from", "matchControllerRef", "policy"}


def shape(schema):
    if schema.get("type") == "array":
        return shape(schema["items"])
    if schema.get("type") != "object":
        return schema.get("type")
    fields = dict(schema.get("properties", {}))
    if isinstance(schema.get("additionalProperties"), dict):
        fields[ANY_KEY] = schema["additionalProperties"]
    shapes = {name: shape(field) for name, field in fields.items()}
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


def spec_files():
    specs = {
        crd["metadata"]["name"]: [
            version["schema"]["openAPIV3Schema"]["properties"]["spec"] for version in crd["spec"]["versions"]
        ]
        for crd in real_crds()
    }

    def specs_of(*kinds):
        return [spec for kind in kinds for spec in specs[f"{kind.plural}.{kind.group}"]]

    for name in service_names():
        lines = []
        for rtype in service(name).types.values():
            for_provider = [spec["properties"]["forProvider"] for spec in specs_of(*crossplane_kinds(rtype))]
            for controller, schemas in (("ack", specs_of(ack_kind(rtype))), ("crossplane", for_provider)):
                if schemas:
                    merged = json.dumps(
                        reduce(merge, map(shape, schemas)), sort_keys=True, separators=(",", ":")
                    )
                    lines.append(f'"{controller}:{rtype.kind}": {merged}')
        yield SPECS_FOLDER / f"{name}.json", "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    for path, text in spec_files():
        path.write_text(text, encoding="utf-8")
