"""Queues scans, and carries them out."""

import time
from bisect import insort
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime
from operator import itemgetter

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.catalog import GLOBAL, get_type, scanned_types
from adoptui.catalog.configuration import Unread
from adoptui.core.rows import CHUNK, save_fields
from adoptui.inventory.accounts import connect, digest_key
from adoptui.inventory.choices import checked_regions, usable_type
from adoptui.inventory.models import (
    Account,
    ChangeKind,
    ConfigurationScope,
    Resource,
    Scan,
    ScanChange,
    ScanState,
)
from adoptui.inventory.store import Changes, mark_gone, store, update_statistics
from adoptui.jobs.app import RUN_SCAN, wake

SAVE_SECONDS = 0.5
PROGRESS = ("steps_done", "found", "errors", "skipped", "unread", "settings_total", "settings_done")

OnChange = Callable[[list[Resource]], None]

# Sent with `scan` and its `connection` after the last step, outside any transaction.
listed = Signal()
# Sent likewise with `asked_at`, and with `read`: a few hundred rows, each with its Configuration.
settings_read = Signal()
# Sent with `scan`, inside the transaction that ends it, however it went.
finished = Signal()


def start_scan(
    *,
    actor: Actor,
    account: Account,
    regions: Sequence[str] = (),
    types: Sequence[str] = (),
    configuration: str = ConfigurationScope.ALL,
) -> Scan:
    scope = {
        "regions": checked_regions(regions, "regions", account.partition) or account.regions,
        "types": sorted({usable_type(typed, "types").name for typed in types}),
        "configuration": ConfigurationScope(configuration).value,
    }
    with transaction.atomic():
        scan = Scan.objects.create(account=account, requested_by=actor.name, due_at=timezone.now(), **scope)
        record(actor, "scan.requested", str(scan), after=scope)
        wake(RUN_SCAN, scan.pk)
    return scan


def runnable() -> QuerySet[Scan]:
    """An account's scans take turns, or an older listing could overwrite a newer one."""
    ahead = Scan.objects.filter(account=OuterRef("account"), pk__lt=OuterRef("pk"), due_at__isnull=False)
    return Scan.objects.filter(~Exists(ahead))


def run_scan(scan: Scan, on_change: OnChange, *, may_fork: bool = False) -> None:
    """`on_change` gets the rows that each step changed, inside that step's transaction."""
    units = aws.plan_scan([get_type(name) for name in scan.types] or scanned_types(), scan.regions)
    started_at = timezone.now()
    afresh = {name: getattr(Scan(), name) for name in PROGRESS}  # an earlier attempt may have died
    save_fields(scan, state=ScanState.RUNNING, started_at=started_at, steps_total=len(units), **afresh)
    try:
        connection = connect(scan.account)
    except aws.AwsError as error:
        fail_scan(scan, error.code, error.message)
        return
    known_types = set(scan.account.resources.order_by().values_list("type", flat=True).distinct())
    saved_at, wanted = time.monotonic(), _wanted(scan)
    for result in (aws.scan_on_two_cores if may_fork else aws.scan_with_settings)(connection, units, wanted):
        if isinstance(result, aws.SettingsResult):
            _store_settings(scan, result, started_at)
            continue
        _count_step(scan, result)
        scan.settings_total += sum(map(wanted.includes, result.resources))
        # Most steps find nothing and never did, so they wait for the next save.
        if result.resources or result.unit.type in known_types or time.monotonic() > saved_at + SAVE_SECONDS:
            _store_step(scan, result, started_at, on_change)
            saved_at = time.monotonic()
    if scan.appeared:
        update_statistics()
    listed.send(Scan, scan=scan, connection=connection)
    _finish(scan, ScanState.PARTIAL if scan.errors else ScanState.DONE)


def fail_scan(scan: Scan, code: str, message: str) -> None:
    scan.errors.append(_account_error(code, message))
    _finish(scan, ScanState.FAILED)


def _account_error(code: str, message: str) -> dict[str, str]:
    return {"code": code, "field": "account", "message": message, "action": "", "type": "", "region": ""}


def _wanted(scan: Scan) -> aws.Wanted:
    if scan.configuration == ConfigurationScope.ALL:
        return aws.Wanted(digest_key())
    adopted = scan.account.resources.exclude(adoption_id=None).order_by()
    return aws.Wanted(digest_key(), frozenset(adopted.values_list("fingerprint", flat=True)))


def _store_settings(scan: Scan, result: aws.SettingsResult, asked_at: datetime) -> None:
    found = {(resource.type, resource.fingerprint): configuration for resource, configuration in result.read}
    rows = scan.account.resources.filter(fingerprint__in=[fingerprint for _, fingerprint in found]).order_by()
    read = {row: found[key] for row in rows if (key := (row.type, row.fingerprint)) in found}
    settings_read.send(Scan, read=read, asked_at=asked_at)
    for row, configuration in read.items():
        for gap in configuration.unread:
            _count_unread(scan, row, gap)
    if result.error:
        scan.errors.append(_account_error(result.error.code, result.error.message))
    scan.settings_done += len(result.read)
    scan.save(update_fields=PROGRESS)


def _count_unread(scan: Scan, row: Resource, gap: Unread) -> None:
    place = {
        "type": row.type,
        "region": row.region,
        "field": gap.field,
        "action": gap.action,
        "code": gap.code,
    }
    entry = next((entry for entry in scan.unread if place.items() <= entry.items()), None)
    if entry is None:
        scan.unread.append(entry := {**place, "message": gap.message, "count": 0})
    entry["count"] += 1


@transaction.atomic
def _store_step(scan: Scan, result: aws.UnitResult, asked_at: datetime, on_change: OnChange) -> None:
    covered = scan.account.resources.filter(type=result.unit.type)
    if result.unit.region != GLOBAL:
        covered = covered.filter(region=result.unit.region)
    changes = store(scan.account, result.resources, covered)
    if result.complete:
        changes.disappeared = mark_gone(covered, result.resources, asked_at)
    _note_changes(scan, changes)
    on_change(changes.resources)
    scan.appeared += len(changes.appeared)
    scan.disappeared += len(changes.disappeared)
    scan.save(update_fields=[*PROGRESS, "appeared", "disappeared"])


def _count_step(scan: Scan, result: aws.UnitResult) -> None:
    scan.steps_done += 1
    scan.found += len(result.resources)
    scan.errors += [
        {"code": e.code, "field": "types", "message": e.message, "action": e.action, **asdict(result.unit)}
        for e in result.errors
    ]
    if result.skipped:
        place = {"code": result.skipped, "region": result.unit.region}
        entry = next((entry for entry in scan.skipped if place.items() <= entry.items()), None)
        if entry is None:
            scan.skipped.append(entry := {**place, "types": []})
        insort(entry["types"], result.unit.type)


def _note_changes(scan: Scan, changes: Changes) -> None:
    by_kind = {ChangeKind.APPEARED: changes.appeared, ChangeKind.DISAPPEARED: changes.disappeared}
    notes = [ScanChange(scan=scan, resource=row, kind=kind) for kind, rows in by_kind.items() for row in rows]
    ScanChange.objects.bulk_create(notes, CHUNK)


@transaction.atomic
def _finish(scan: Scan, state: ScanState) -> None:
    finished_at = timezone.now()
    if scan.is_full:  # a failed one counts too, or the schedule would repeat it without a pause
        Account.objects.filter(pk=scan.account_id).update(full_scan_ended_at=finished_at)
    before = {"state": scan.state}
    scan.errors.sort(key=itemgetter("type", "region"))
    scan.unread.sort(key=itemgetter("type", "region", "field"))
    scan.skipped.sort(key=itemgetter("region"))
    progress = {name: getattr(scan, name) for name in PROGRESS}
    save_fields(scan, **progress, state=state, finished_at=finished_at, due_at=None)
    after = {name: getattr(scan, name) for name in ("state", "found", "appeared", "disappeared")}
    record(Actor.system("scanner"), "scan.finished", str(scan), before=before, after=after)
    finished.send(Scan, scan=scan)
