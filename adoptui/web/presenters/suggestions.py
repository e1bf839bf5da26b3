"""What the adoption form can offer from the inventory and from earlier adoptions."""

from adoptui.adoptions.models import Adoption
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
    """Where this user adopted last, or else where kubectl would put it."""
    earlier = Adoption.objects.filter(requested_by=username).exclude(namespace="")
    if last := earlier.values_list("cluster__name", "namespace").first():
        return {"cluster": last[0], "namespace": last[1]}
    if not clusters:
        return {}
    return {
        "cluster": clusters[0].name,
        "namespace": "default" if "default" in clusters[0].namespaces else "",
    }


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
