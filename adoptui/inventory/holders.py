"""Where adoptions and owners, which are layers above, tell the inventory who holds each resource."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction

from adoptui.core.rows import chunks, save_all
from adoptui.inventory import triage
from adoptui.inventory.models import GONE, STACK_KINDS, UNADOPTED, OwnerKind, Resource

OWNER_COLUMNS = ("owner_kinds", "stacks", "owner_covers_parts")


@dataclass(frozen=True)
class Holder:
    adoption_id: UUID
    state: str
    covers_parts: bool  # its CR also holds the resource's rules, attachments and settings


@dataclass
class OtherOwners:
    sources: set[tuple[str, str]] = field(default_factory=set)  # each an OwnerKind and the owner's name
    covers_parts: bool = False

    def columns(self) -> tuple[int, str, bool]:
        kinds = sum({OwnerKind(kind).bit for kind, _ in self.sources})
        stacks = sorted(source for source in self.sources if source[0] in STACK_KINDS)
        return kinds, json.dumps(stacks), self.covers_parts


@transaction.atomic(savepoint=False)
def record_holders(holders: Mapping[str, Holder | None]) -> None:
    """By fingerprint. Two registered accounts can lead to one AWS account, so that can name several rows."""
    for chunk in chunks(list(holders)):
        found = Resource.objects.filter(fingerprint__in=chunk).order_by("pk").select_for_update(no_key=True)
        rows, changed_hands = list(found.only("fingerprint", "gone_at", "adoption_id")), []
        for row in rows:
            holder, before = holders[row.fingerprint], row.adoption_id
            row.adoption_id = holder.adoption_id if holder else None
            row.state = holder.state if holder else GONE if row.gone_at else UNADOPTED
            row.adoption_covers_parts = bool(holder and holder.covers_parts)
            if row.adoption_id != before:
                changed_hands.append(row.fingerprint)
        save_all(rows, ["adoption_id", "state", "adoption_covers_parts"])
        triage.refresh(changed_hands)


def record_owners(owners: Mapping[int, OtherOwners]) -> None:
    """By the resource's id. The caller holds the lock on each one's account."""
    for chunk in chunks(sorted(owners)):
        stored = Resource.objects.filter(pk__in=chunk).order_by("pk")
        changed = [
            Resource(pk=pk, fingerprint=fingerprint, **dict(zip(OWNER_COLUMNS, wanted, strict=True)))
            for pk, fingerprint, *columns in stored.values_list("pk", "fingerprint", *OWNER_COLUMNS)
            if (wanted := owners[pk].columns()) != tuple(columns)
        ]
        save_all(changed, OWNER_COLUMNS)
        triage.refresh(row.fingerprint for row in changed)
