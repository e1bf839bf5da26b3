"""Gives each new CR its file. That then stays, whatever becomes of the template or of Terraform."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from adoptui.adoptions.models import Adoption, CustomResource
from adoptui.inventory.models import OwnerKind
from adoptui.manifests import layout
from adoptui.manifests.kustomize import KUSTOMIZATIONS
from adoptui.owners.models import Ownership


def assign_files(adoptions: Sequence[Adoption]) -> None:
    """For a few hundred at most, of one cluster, before they are saved."""
    owned = Ownership.objects.filter(
        kind=OwnerKind.TERRAFORM, resource__in=[a.resource_id for a in adoptions]
    )
    # Last come those that hold only a part of the resource, such as a bucket's policy.
    addresses = dict(owned.order_by("-claim__is_part", "-address").values_list("resource", "address"))
    crs = [(cr, _path(a, cr, addresses.get(a.resource_id, ""))) for a in adoptions for cr in a.crs]
    rows = CustomResource.objects.filter(active=True, cluster__in={a.cluster_id for a in adoptions})
    taken = set(rows.filter(file__in=[path for _, path in crs]).order_by().values_list("file", flat=True))
    for cr, path in crs:
        if path in taken or PurePosixPath(path).name in KUSTOMIZATIONS:
            path = layout.set_apart(path, f"{cr.kind.lower()}-{cr.adoption.fingerprint[:8]}")
        taken.add(path)
        cr.file = path


def _path(adoption: Adoption, cr: CustomResource, address: str) -> str:
    resource = adoption.resource
    key = resource.rtype.keys[resource.rtype.identifier_key]
    is_only_an_id = bool(key.prefix) and resource.name == resource.identifier
    block, _, instance = address.partition("[") if address.endswith("]") else (address, "", "")
    values = {
        "namespace": cr.namespace,
        "service": resource.rtype.service,
        "region": resource.region,
        "account": resource.account.name,
        "kind": cr.kind,
        "name": f"{block.rpartition('.')[2]} {instance}" if address and is_only_an_id else resource.name,
        "address": address or resource.name,
    }
    return layout.path_for(adoption.cluster.file_template, values)
