"""Lists one kind of CR in one cluster, and tells other people's from adoptui's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus

from django.db.models import Q
from django.utils import timezone

from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import OwnerKind
from adoptui.kube import KubeClient, KubeError
from adoptui.mechanisms import ADOPTION_LABEL, MECHANISMS, ApiKind, Mechanism
from adoptui.mechanisms.kinds import labels_of
from adoptui.owners.kubernetes.custom_resources import is_in_charge, pointers_of
from adoptui.owners.keys import Pointer
from adoptui.owners.models import Claim

_served: dict[tuple[KubeClient, ApiKind], ApiKind] = {}


@dataclass(frozen=True)
class Holder:
    """A kind of CR that can hold resources of one type."""

    kind: ApiKind
    mechanism: Mechanism
    rtype: ResourceType


@dataclass(frozen=True)
class Sighting:
    namespace: str
    name: str
    uid: str
    adoption_label: str
    pointers: list[Pointer]
    is_in_charge: bool


@dataclass(frozen=True)
class Listed:
    cluster: Cluster
    kind: ApiKind
    asked_at: datetime
    sightings: list[Sighting]
    lacks_labelled: bool = False


def holders_of(types: Iterable[ResourceType]) -> list[Holder]:
    """An AdoptedResource holds nothing itself: the CR that is made from it does."""
    mechanisms = [mechanism for mechanism in MECHANISMS if mechanism.name != "ack-adopted-resource"]
    return [Holder(kind, m, rtype) for rtype in types for m in mechanisms for kind in m.kinds(rtype)]


def list_kind(
    cluster: Cluster, holder: Holder, served: ApiKind | None = None, *, unlabelled: bool = False
) -> Listed:
    """Raises KubeError. It makes no query, so any thread may call it."""
    client, asked_at = cluster.client, timezone.now()
    known = served or _served.get((client, holder.kind))
    try:
        kind = known or client.served(holder.kind)
        if kind and unlabelled:
            objects = client.list_cached(kind, f"!{ADOPTION_LABEL}")
        else:
            objects = client.list_all(kind)[0] if kind else []
    except KubeError as error:
        if not (known and error.status == HTTPStatus.NOT_FOUND):
            raise
        _served.pop((client, holder.kind), None)  # the CRD is gone, or has another version now
        return list_kind(cluster, holder)
    if kind:
        _served[client, holder.kind] = kind
    sightings = [
        Sighting(
            obj["metadata"].get("namespace", ""),
            obj["metadata"]["name"],
            obj["metadata"]["uid"],
            labels_of(obj).get(ADOPTION_LABEL, ""),
            pointers_of(obj, holder.mechanism, holder.rtype),
            is_in_charge(obj, holder.mechanism),
        )
        for obj in objects
    ]
    return Listed(cluster, holder.kind, asked_at, sightings, unlabelled)


def foreign_claims(listings: Sequence[Listed]) -> list[Claim]:
    """For the CRs that belong to no adoption. One query at most."""
    listings = [listed for listed in listings if listed.sightings]
    uids, places = _own_crs(listings) if listings else (set(), set())
    claims = []
    for listed in listings:
        cluster, kind = listed.cluster, listed.kind
        for cr in listed.sightings:
            place = (cluster.server, kind.group, kind.plural, cr.namespace, cr.name, cr.adoption_label)
            if cr.uid in uids or place in places:
                continue
            name = f"{cr.namespace}/{cr.name}" if cr.namespace else cr.name
            claims += [
                Claim.to(
                    pointer,
                    kind=OwnerKind.CLUSTER,
                    source=cluster.name,
                    cluster=cluster,
                    address=f"{kind.kind}.{kind.group} {name}",
                    crd=kind.crd_name,
                    adoption_label=cr.adoption_label,
                    is_in_charge=cr.is_in_charge,
                )
                for pointer in cr.pointers
            ]
    return claims


def _own_crs(listings: Sequence[Listed]) -> tuple[set[str], set[tuple[str, ...]]]:
    """By server, since a cluster may be registered twice. Adoptions are a layer above, hence the lookups."""
    cr = "adoptions__custom_resources__"
    # An adoption that ended since the list was asked for may still be in it.
    since = min(listed.asked_at for listed in listings)
    is_current = Q(**{f"{cr}active": True}) | Q(adoptions__state_since__gte=since)
    of_kind = Q(**{f"{cr}plural__in": {listed.kind.plural for listed in listings}})
    fields = (f"{cr}{name}" for name in ("group", "plural", "namespace", "name", "adoption_id", "uid"))
    rows = list(Cluster.objects.filter(is_current & of_kind).order_by().values_list("server", *fields))
    return {row[-1] for row in rows}, {tuple(map(str, row[:-1])) for row in rows}
