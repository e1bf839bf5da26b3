"""What the adoption form can offer from the inventory and from earlier adoptions."""

from adoptui.access.limits import Permissions
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.catalog import ResourceType, get_type
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Account, Resource

MAX_ROWS = 200


def key_values(account: Account | None, region: str, rtype: ResourceType, typed: str) -> dict[str, list[str]]:
    """For each key of the type, its values among the resources that the typed identifier could mean."""
    identities = _identities(account, region, rtype, typed) or _identities(account, region, rtype)
    values = {name: _distinct(identities, name) for name in rtype.keys}
    for name, key in rtype.keys.items():
        if key.refers_to and not values[name]:
            parent = get_type(key.refers_to)
            values[name] = _distinct(_identities(account, region, parent), parent.identifier_key)
    return values


def usual_destination(username: str, clusters: list[Cluster]) -> dict[str, str]:
    """Of the places that this user may act in: where they adopted last, or where kubectl would put it."""
    permissions = Permissions.of(Actor(username))
    earlier = Adoption.objects.filter(requested_by=username).exclude(namespace="")
    if (last := earlier.values_list("cluster__name", "namespace").first()) and permissions.allow(*last):
        return {"cluster": last[0], "namespace": last[1]}
    if not clusters:
        return {}
    cluster = next((c for c in clusters if not permissions.errors(c.name, None)), clusters[0])
    has_default = "default" in cluster.namespaces and permissions.allow(cluster.name, "default")
    return {"cluster": cluster.name, "namespace": "default" if has_default else ""}


def _identities(
    account: Account | None, region: str, rtype: ResourceType, typed: str = ""
) -> list[dict[str, str]]:
    rows = Resource.objects.filter(
        account=account, type=rtype.name, gone_at=None, search_text__contains=typed.lower()
    )
    if region and rtype.scope == "regional":
        rows = rows.filter(region=region)
    return list(rows.values_list("identity", flat=True)[:MAX_ROWS])


def _distinct(identities: list[dict[str, str]], key: str) -> list[str]:
    return sorted({identity[key] for identity in identities if key in identity})
