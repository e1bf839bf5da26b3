"""The one shape that a CR must never have: managing a resource, with no desired state."""

from adoptui.mechanisms.ack import GROUP, READ_ONLY
from adoptui.mechanisms.kinds import KubeObject, annotations_of


class UnsafeManifest(Exception):
    """A fault in adoptui, caught before it could reach a cluster or a repository."""


def is_safe(obj: KubeObject) -> bool:
    """ACK takes a missing `spec` for an empty one, and removes from AWS whatever that lacks."""
    is_ack = obj["apiVersion"].partition("/")[0].endswith(GROUP)
    return not is_ack or bool(obj.get("spec")) or annotations_of(obj).get(READ_ONLY) == "true"


def require_safe(obj: KubeObject) -> KubeObject:
    if not is_safe(obj):
        raise UnsafeManifest(f"{obj['kind']} {obj['metadata']['name']} has neither a spec nor read-only.")
    return obj
