"""Which fields of a live CR were applied from a file."""

import json
from collections.abc import Iterator
from typing import Any

from adoptui.mechanisms.kinds import KubeObject, annotations_of

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def applied_fields(obj: KubeObject) -> set[str]:
    """The top-level fields of the desired state, be it on the server's side or the client's."""
    specs = [owned.get("f:spec") for owned in _owned_by_appliers(obj)]
    try:
        specs.append(json.loads(annotations_of(obj).get(LAST_APPLIED, "{}")).get("spec"))
    except (ValueError, AttributeError):  # somebody has edited it, so assume the most
        specs.append(obj.get("spec"))
    parts = [spec for spec in specs if isinstance(spec, dict)]
    if "forProvider" in (obj.get("spec") or {}):
        parts = [inner for spec in parts for name, inner in spec.items() if name.endswith("Provider")]
    return {name.removeprefix("f:") for part in parts for name in part or ()} - {"."}


def applied_paths(obj: KubeObject) -> list[tuple[str, ...]]:
    """Every field of the spec that a server-side apply holds, outside lists."""
    owned = (path for fields in _owned_by_appliers(obj) for path in _paths(fields.get("f:spec"), ("spec",)))
    return sorted(set(owned))


def _owned_by_appliers(obj: KubeObject) -> list[KubeObject]:
    managers = obj["metadata"].get("managedFields") or ()
    return [entry.get("fieldsV1", {}) for entry in managers if entry["operation"] == "Apply"]


def _paths(owned: Any, above: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for name, inner in (owned or {}).items():
        if name.startswith("f:"):
            yield (path := (*above, name.removeprefix("f:")))
            yield from _paths(inner, path)
