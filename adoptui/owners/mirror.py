"""Tells the inventory which other owners hold each resource."""

from collections.abc import Iterable
from functools import cache

from adoptui.catalog import all_types
from adoptui.core.rows import chunks
from adoptui.inventory.holders import OtherOwners, record_owners
from adoptui.owners.kubernetes.listings import holders_of
from adoptui.owners.models import Ownership


def mirror_owners(resource_ids: Iterable[int]) -> None:
    """Whoever writes an `Ownership` calls this afterwards, under the lock on the resource's account."""
    for chunk in chunks(sorted(resource_ids)):
        owners = {pk: OtherOwners() for pk in chunk}
        rows = Ownership.objects.filter(resource__in=chunk).order_by()
        for pk, kind, source, crd in rows.values_list("resource", "kind", "source", "claim__crd"):
            owners[pk].sources.add((kind, source))
            if crd and crd in _crds_that_cover_parts():
                owners[pk].covers_parts = True
        record_owners(owners)


@cache
def _crds_that_cover_parts() -> set[str]:
    return {holder.kind.crd_name for holder in holders_of(all_types()) if holder.mechanism.covers_parts}
