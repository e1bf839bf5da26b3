"""Stores what a read of a resource's settings gave. A resource that has not changed is not written."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from adoptui import aws
from adoptui.catalog.configuration import Configuration
from adoptui.configuration import relations
from adoptui.configuration.models import Snapshot
from adoptui.core.problems import Problem, Refused
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory.accounts import connect, digest_key
from adoptui.inventory.models import Resource, Scan

HISTORY_DAYS = 90

# Sent outside any transaction, with the ids of adopted `resources` whose settings were read.
adopted_were_read = Signal()


def current() -> QuerySet[Snapshot]:
    return Snapshot.objects.filter(superseded_at=None).order_by()


def count_read_whole(rows: Sequence[Resource]) -> int:
    gaps = (current().filter(resource__in=chunk).values_list("unread", flat=True) for chunk in chunks(rows))
    return sum(not unread for chunk in gaps for unread in chunk)


def read(row: Resource) -> Snapshot | None:
    """Asks AWS. None if the resource is gone. Raises AwsError."""
    asked_at = timezone.now()
    configuration = aws.read_configuration(connect(row.account), row.as_aws(), digest_key())
    return record(row, configuration, asked_at) if configuration else None


def read_on_request(row: Resource) -> Snapshot:
    """For a user, whose read shows drift as a scan's does. Raises Refused."""
    try:
        snapshot = read(row)
    except aws.AwsError as error:
        raise Refused(Problem(error.code, "account", error.message)) from error
    if snapshot is None:
        raise Refused(Problem("not_found", "resource", f"{row.name} is no longer in AWS. Scan its account."))
    adopted_were_read.send(Snapshot, resources=[row.pk])
    return snapshot


@transaction.atomic
def record(row: Resource, configuration: Configuration, asked_at: datetime) -> Snapshot:
    """Returns the current snapshot, which is a later read's if one was quicker."""
    _store({row: configuration}, asked_at)
    own = current().filter(resource=row)
    own.filter(confirmed_at__lt=asked_at).update(confirmed_at=asked_at)
    return own.get()


def record_scanned(read: Mapping[Resource, Configuration], asked_at: datetime, **_: Any) -> None:
    """A few hundred at most."""
    digests = dict(current().filter(resource__in=read).values_list("resource", "digest"))
    if changed := {row: found for row, found in read.items() if digests.get(row.pk) != found.digest}:
        with transaction.atomic():
            _store(changed, asked_at)
    if adopted := [row.pk for row in read if row.adoption_id]:
        adopted_were_read.send(Snapshot, resources=adopted)


def prune(scan: Scan, **_: Any) -> None:
    limit = timezone.now() - timedelta(days=HISTORY_DAYS)
    expired = Snapshot.objects.filter(
        superseded_at__lt=limit, is_evidence=False, resource__account=scan.account
    )
    while ids := list(expired.order_by().values_list("pk", flat=True)[:CHUNK]):
        Snapshot.objects.filter(pk__in=ids).only("pk").delete()


def _store(read: Mapping[Resource, Configuration], asked_at: datetime) -> None:
    rows = Resource.objects.filter(pk__in=[row.pk for row in read]).order_by("pk")
    still_there = set(rows.select_for_update(no_key=True).values_list("pk", flat=True))
    stored = current().filter(resource__in=still_there)
    known = {old.resource_id: old for old in stored.only("resource", "digest", "confirmed_at")}
    times, news = {"read_at": asked_at, "confirmed_at": asked_at}, {}
    for row, found in read.items():
        old, digest = known.get(row.pk), found.digest
        if row.pk in still_there and (old is None or (old.digest != digest and old.confirmed_at <= asked_at)):
            news[row] = Snapshot(resource=row, digest=digest, **times, **Snapshot.columns_of(found))
    if news:
        current().filter(resource__in=news).update(superseded_at=asked_at)
        Snapshot.objects.bulk_create(news.values())
        relations.replace({row: read[row] for row in news})
