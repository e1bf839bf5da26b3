"""Kubernetes kinds and the objects that adoptui addresses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

KubeObject = dict[str, Any]

ADOPTION_LABEL = "adoptui/adoption-id"
HANDOVER_ANNOTATION = "adoptui/handover"  # names the step of a promotion or demotion that last wrote a CR
REDACTED_ANNOTATION = "adoptui/redacted"  # names the fields of an export whose values were taken out
MANAGED_BY_LABEL = "app.kubernetes.io/managed-by"


@dataclass(frozen=True)
class ApiKind:
    group: str
    kind: str
    plural: str
    namespaced: bool = True
    version: str = ""  # empty until a cluster has said which version it serves

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}"

    @property
    def crd_name(self) -> str:
        return f"{self.plural}.{self.group}"


def annotations_of(obj: KubeObject) -> dict[str, str]:
    return (obj.get("metadata") or {}).get("annotations") or {}


def patched(node: Any, patch: Any) -> Any:
    """What a JSON merge patch makes of an object."""
    if not isinstance(patch, dict):
        return patch
    old = node if isinstance(node, dict) else {}
    merged = old | {name: patched(old.get(name), value) for name, value in patch.items()}
    return {name: value for name, value in merged.items() if value is not None}


def value_at(node: Any, path: Sequence[str]) -> Any:
    for step in path:
        node = node.get(step) if isinstance(node, dict) else None
    return node


def with_value(node: Any, path: Sequence[str], value: Any) -> KubeObject:
    """A copy. None removes the field."""
    old = node if isinstance(node, dict) else {}
    inner = with_value(old.get(path[0]), path[1:], value) if path[1:] else value
    is_gone = inner is None or (inner == {} and value is None and path[0] not in old)
    return {name: kept for name, kept in (old | {path[0]: inner}).items() if name != path[0] or not is_gone}


def labels_of(obj: KubeObject) -> dict[str, str]:
    return (obj.get("metadata") or {}).get("labels") or {}
