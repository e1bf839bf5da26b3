"""The mechanisms, in the order of preference."""

from collections.abc import Container

from adoptui.catalog import ResourceType
from adoptui.mechanisms.ack import Ack
from adoptui.mechanisms.adopted_resource import AckAdoptedResource
from adoptui.mechanisms.base import Mechanism
from adoptui.mechanisms.crossplane import Crossplane

MECHANISMS: tuple[Mechanism, ...] = (
    Ack(),
    AckAdoptedResource(),
    Crossplane("namespaced"),
    Crossplane("cluster"),
)
MECHANISM_NAMES = tuple(dict.fromkeys(mechanism.name for mechanism in MECHANISMS))
SCOPES = ("namespaced", "cluster")


def get_mechanism(name: str, scope: str = "namespaced") -> Mechanism:
    return next(m for m in MECHANISMS if (m.name, m.scope) == (name, scope))


def mechanisms_for(rtype: ResourceType, installed: Container[str] | None = None) -> list[Mechanism]:
    """Those that know the type; given a cluster's CRD names, those that it can run."""
    return [
        mechanism
        for mechanism in MECHANISMS
        if (kinds := mechanism.kinds(rtype))
        and (installed is None or all(kind.crd_name in installed for kind in kinds))
    ]
