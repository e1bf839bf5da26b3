"""Lists one kind of CR in one cluster, and tells other people's from adoptui's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from adoptui.catalog import ResourceType
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import OwnerKind
from adoptui.mechanisms import ADOPTION_LABEL, MECHANISMS, ApiKind, Mechanism
from adoptui.mechanisms.kinds import labels_of
from adoptui.owners.keys import Pointer
from adoptui.owners.kubernetes.custom_resources import pointers_of
from adoptui.owners.models import Claim


@dataclass(frozen=True)
class Holder:
    """A kind of CR that can hold resources of one type."""

    kind: ApiKind
    mechanism: Mechanism
    rtype: ResourceType


@dataclass(frozen=True)
class ObservedCr:
    namespace: str
    name: str
    uid: str
    adoption_label: str
    pointers: list[Pointer]
    is_managing: bool


@dataclass(frozen=True)
class Listed:
    cluster: Cluster
    kind: ApiKind
    asked_at: datetime
    crs: list[ObservedCr]


def holders_of(types: Iterable[ResourceType]) -> list[Holder]:
    """An AdoptedResource holds nothing itself: the CR that is made from it does."""
    mechanisms = [mechanism for mechanism in MECHANISMS if not mechanism.is_indirect]
    return [Holder(kind, m, rtype) for rtype in types for m in mechanisms for kind in m.kinds(rtype)]


def list_kind(cluster: Cluster, holder: Holder, *, is_served: bool = True) -> Listed:
    """Raises KubeError. It makes no query, so any thread may call it."""
    asked_at = timezone.now()
    objects = cluster.client.list_served(holder.kind) if is_served else []
    crs = [
        ObservedCr(
            obj["metadata"].get("namespace", ""),
            obj["metadata"]["name"],
            obj["metadata"]["uid"],
            labels_of(obj).get(ADOPTION_LABEL, ""),
            pointers_of(obj, holder.mechanism, holder.rtype),
            holder.mechanism.is_managing(obj),
        )
        for obj in objects
    ]
    return Listed(cluster, holder.kind, asked_at, crs)


def foreign_claims(listings: Sequence[Listed]) -> list[Claim]:
    """For the CRs that belong to no adoption. One query at most."""
    listings = [listed for listed in listings if listed.crs]
    uids, places = _own_crs(listings) if listings else (set(), set())
    claims = []
    for listed in listings:
        cluster, kind = listed.cluster, listed.kind
        for cr in listed.crs:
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
                    is_managing=cr.is_managing,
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
