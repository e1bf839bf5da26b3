"""Copies each adoption's state to its resource, so that the inventory filters and counts without a join."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from adoptui.core.rows import save_all
from adoptui.inventory.models import GONE, UNADOPTED, Resource
from adoptui.inventory.store import chunks


@dataclass(frozen=True)
class Holder:
    adoption_id: UUID
    state: str
    covers_parts: bool  # its CR also holds the resource's rules, attachments and settings


def record_holders(holders: Mapping[str, Holder | None]) -> None:
    """By fingerprint. Two registered accounts can lead to one AWS account, so that can name several rows."""
    for chunk in chunks(list(holders)):
        rows = list(Resource.objects.filter(fingerprint__in=chunk).order_by().only("fingerprint", "gone_at"))
        for row in rows:
            holder = holders[row.fingerprint]
            row.adoption_id = holder.adoption_id if holder else None
            row.state = holder.state if holder else GONE if row.gone_at else UNADOPTED
        save_all(rows, ["adoption_id", "state"])
