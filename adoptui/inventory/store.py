"""Writes what AWS reported into the inventory. A row that has not changed is not written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from adoptui.catalog import AwsResource
from adoptui.core.rows import CHUNK, chunks, save_fields
from adoptui.inventory import search, triage
from adoptui.inventory.models import GONE, UNADOPTED, Account, Resource, Tag

FEWEST_WORTH_ANALYSING = 10_000
MAX_FORMER_ARNS = 10

# Sent with `account` and the `rows` that appeared or changed, inside the transaction that writes them.
stored = Signal()


@dataclass
class Changes:
    appeared: list[Resource] = field(default_factory=list)
    altered: list[Resource] = field(default_factory=list)

    @property
    def resources(self) -> list[Resource]:
        return [*self.appeared, *self.altered]


@transaction.atomic
def store(account: Account, found: Iterable[AwsResource], covered: QuerySet[Resource]) -> Changes:
    """Insert or update `found`. `covered` selects at least the rows that they may already have."""
    lock_accounts(Account.objects.filter(pk=account.pk)).get()
    rows = {row.fingerprint: row for row in covered.filter(account=account).order_by()}
    changes, new, outdated = Changes(), [], []
    for fingerprint, resource in {resource.fingerprint: resource for resource in found}.items():
        row = rows.get(fingerprint)
        values = _values(resource, row)
        if row is None:
            new.append(Resource(account=account, fingerprint=fingerprint, **values))
        elif row.gone_at or any(getattr(row, name) != value for name, value in values.items()):
            outdated.append((row, values))
    triage.lock([*new, *(row for row, _ in outdated)])
    for row, values in outdated:
        if row.rtype.canonical_arn(row.arn) != row.rtype.canonical_arn(values["arn"]):
            values["former_arns"] = [row.arn, *(row.former_arns or ())][:MAX_FORMER_ARNS]
        if row.gone_at:
            changes.appeared.append(save_fields(row, **values, gone_at=None, appeared_at=timezone.now()))
        else:
            changes.altered.append(save_fields(row, **values))
    _restate(changes.appeared, GONE, UNADOPTED)
    for chunk in chunks(changes.resources):
        Tag.objects.filter(resource__in=chunk).delete()
    changes.appeared += Resource.objects.bulk_create(new, CHUNK)
    _index_tags(changes.resources)
    search.index(changes.resources)
    triage.refresh(row.fingerprint for row in changes.resources)
    if changes.resources:
        stored.send(Resource, account=account, rows=changes.resources)
    return changes


def lock_accounts(accounts: QuerySet[Account]) -> QuerySet[Account]:
    """One writer of an account's resources and owners at a time, on PostgreSQL too.

    A stronger lock would also block the foreign key check of an adoption that holds a resource's row.
    """
    return accounts.select_for_update(no_key=True).order_by("pk")


def store_one(account: Account, resource: AwsResource) -> Resource:
    row = Resource.objects.filter(account=account, fingerprint=resource.fingerprint, type=resource.type)
    store(account, [resource], row)
    return row.get()


def missing_from(covered: QuerySet[Resource], found: Iterable[AwsResource]) -> list[int]:
    """The ids of the rows that a complete listing lacks."""
    present = {resource.fingerprint for resource in found}
    rows = covered.filter(gone_at=None).order_by().values_list("pk", "fingerprint")
    return [pk for pk, fingerprint in rows if fingerprint not in present]


@transaction.atomic
def mark_gone(rows: QuerySet[Resource], asked_at: datetime) -> list[Resource]:
    """Leaves out the rows that appeared after AWS was asked."""
    missing = list(rows.filter(gone_at=None, appeared_at__lt=asked_at).order_by())
    triage.lock(missing)
    for row in missing:
        save_fields(row, gone_at=timezone.now())
    _restate(missing, UNADOPTED, GONE)
    triage.refresh(row.fingerprint for row in missing)
    return missing


def update_statistics() -> None:
    """PostgreSQL does this by itself. Those of a small table would mislead SQLite once it has grown."""
    if connection.vendor == "sqlite" and Resource.objects.count() >= FEWEST_WORTH_ANALYSING:
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {Resource._meta.db_table}")


def _values(resource: AwsResource, row: Resource | None) -> dict[str, Any]:
    unread_tags = row.tags if row else {}
    tags = unread_tags if resource.tags is None else resource.tags
    words = [resource.name, resource.arn, *resource.identity.values(), *resource.aliases]
    words += [f"{key}={value}" for key, value in sorted(tags.items())]
    return {
        "type": resource.type,
        "region": resource.region,
        "identity": resource.identity,
        "arn": resource.arn,
        "name": resource.name,
        "details": resource.details,
        "tags": tags,
        "aws_owned": resource.aws_owned,
        "part_of": resource.parent_fingerprint,
        "search_text": "\n".join(dict.fromkeys(words)).lower(),
    }


def _restate(rows: Sequence[Resource], old: str, new: str) -> None:
    for chunk in chunks(rows):
        Resource.objects.filter(pk__in=[row.pk for row in chunk], state=old).update(state=new)


def _index_tags(rows: Sequence[Resource]) -> None:
    """Without the ORM, which takes longer to make a Tag than the database takes to store it."""
    if tags := [(row.pk, key, value) for row in rows for key, value in row.tags.items()]:
        insert = f'INSERT INTO {Tag._meta.db_table} (resource_id, "key", "value") VALUES (%s, %s, %s)'
        with connection.cursor() as cursor:
            cursor.executemany(insert, tags)
