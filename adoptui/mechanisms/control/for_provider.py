"""Turns what the provider observed into a desired state."""

from typing import Any

from adoptui.mechanisms.kinds import KubeObject


def by_schema(value: Any, schema: KubeObject) -> Any:
    """What the schema has a field for. Terraform reports an unset field as empty, so those are left out."""
    if isinstance(value, list):
        return [by_schema(item, schema.get("items", schema)) for item in value]
    if not isinstance(value, dict) or "properties" not in schema:
        return value
    known = schema["properties"]
    picked = {name: by_schema(inner, known[name]) for name, inner in value.items() if name in known}
    # An empty description is a value: left out, it would become "Managed by Terraform".
    return {n: v for n, v in picked.items() if v not in (None, "", [], {}) or (n, v) == ("description", "")}
