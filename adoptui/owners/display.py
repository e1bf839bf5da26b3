"""Owners as pages, the API and the export show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from adoptui.clusters.models import Cluster
from adoptui.core.rows import distinct_values
from adoptui.inventory.models import HELD_STATES, STACK_KINDS, OwnerKind, Resource
from adoptui.owners.models import Ownership, StackReading

NOUNS: dict[str, str] = {
    OwnerKind.CLUSTER: "Cluster",
    OwnerKind.CLOUDFORMATION: "CloudFormation stack",
    OwnerKind.TERRAFORM: "Terraform state",
    OwnerKind.CONTROLLER: "Made by",
}


@dataclass(frozen=True)
class Owner:
    kind: str
    name: str
    address: str
    adoption: UUID | None = None  # for a CR of our own

    @property
    def noun(self) -> str:
        return NOUNS[self.kind]

    def __str__(self) -> str:
        return f"{self.noun} {self.name}" + (f": {self.address}" if self.address else "")


@dataclass(frozen=True)
class Reading:
    """How current the knowledge of one cluster's CRs, or one region's stacks, is."""

    kind: str
    name: str
    region: str
    read_at: datetime | None
    error: str


def attach_owners(rows: Sequence[Resource]) -> None:
    """Sets `owners` on each row, in two queries at most."""
    owners: dict[int, list[Owner]] = {row.pk: [] for row in rows}
    own = _own_crs({row.adoption_id for row in rows if row.adoption_id and row.state in HELD_STATES})
    others = Ownership.objects.filter(resource__in=list(owners))
    for pk, kind, source, address in others.values_list("resource", "kind", "source", "address"):
        owners[pk].append(Owner(kind, source, address))
    for row in rows:
        ours = [own[row.adoption_id]] if row.adoption_id and row.adoption_id in own else []
        row.owners = [*ours, *owners[row.pk]]  # type: ignore[attr-defined]


def stack_names() -> list[str]:
    return sorted({name for kind in STACK_KINDS for name in distinct_values(Ownership, "source", kind=kind)})


def readings() -> list[Reading]:
    clusters = Cluster.objects.values_list("name", "reading__read_at", "reading__error")
    stacks = StackReading.objects.values_list("account__name", "region", "read_at", "error")
    return [
        *(Reading(OwnerKind.CLUSTER, name, "", read_at, error or "") for name, read_at, error in clusters),
        *(Reading(OwnerKind.CLOUDFORMATION, *fields) for fields in stacks),
    ]


def unread_clusters() -> list[Reading]:
    clusters = Cluster.objects.filter(reading__error__gt="").values_list(
        "name", "reading__read_at", "reading__error"
    )
    return [Reading(OwnerKind.CLUSTER, name, "", read_at, error) for name, read_at, error in clusters]


def _own_crs(adoption_ids: set[UUID]) -> dict[UUID, Owner]:
    """An adoption's last CR is the one that holds the resource."""
    cr = "adoptions__custom_resources__"
    fields = (f"{cr}{name}" for name in ("adoption_id", "kind", "group", "namespace", "name"))
    rows = Cluster.objects.filter(adoptions__in=adoption_ids).order_by(f"{cr}id").values_list("name", *fields)
    return {
        pk: Owner(OwnerKind.CLUSTER, cluster, f"{kind}.{group} {namespace and f'{namespace}/'}{name}", pk)
        for cluster, pk, kind, group, namespace, name in rows
    }
