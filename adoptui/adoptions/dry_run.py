"""Asks the cluster what it would make of an adoption's objects, without creating them."""

from collections.abc import Sequence

from adoptui.kube import KubeClient, KubeError
from adoptui.mechanisms import ApiKind, KubeObject, Mechanism

GUARDS_UNDONE = (
    "an admission rule changes the settings that keep the resource observe-only and retained on delete. "
    "Exempt adoptions from that rule."
)


def dry_run(
    client: KubeClient, mechanism: Mechanism, kinds: Sequence[ApiKind], manifest: KubeObject
) -> list[str]:
    """The cluster's warnings. Raises KubeError if it would refuse an object, or make one unsafe."""
    warnings = []
    for kind, obj in zip(kinds, mechanism.objects(manifest, kinds), strict=True):
        reply = client.create(kind, obj, dry_run=True)
        if mechanism.retain_patch(reply.body):
            raise KubeError(GUARDS_UNDONE)
        warnings += reply.warnings
    return list(dict.fromkeys(warnings))
