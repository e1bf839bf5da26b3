"""Kubernetes kinds and the objects that adoptui addresses."""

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


def labels_of(obj: KubeObject) -> dict[str, str]:
    return (obj.get("metadata") or {}).get("labels") or {}
