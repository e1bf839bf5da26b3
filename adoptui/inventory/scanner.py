"""Reads AWS for one scan, and stores what it finds."""

import time
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import asdict, replace
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal

from adoptui import aws
from adoptui.aws.scans import REGION_DISABLED
from adoptui.catalog import GLOBAL, get_type, scanned_types
from adoptui.core.rows import CHUNK, chunks
from adoptui.inventory import scan_progress
from adoptui.inventory.accounts import digest_key
from adoptui.inventory.models import ChangeKind, ConfigurationScope, Resource, Scan, ScanChange
from adoptui.inventory.store import mark_gone, missing_from, store

SAVE_SECONDS = 0.5

OnChange = Callable[[list[Resource]], None]

# Sent with `asked_at`, and with `read`: a few hundred rows, each with its Configuration.
settings_read = Signal()


class Scanner:
    def __init__(self, scan: Scan, on_change: OnChange, started_at: datetime) -> None:
        self._scan, self._on_change, self._started_at = scan, on_change, started_at
        self._rows = scan.account.resources.order_by()
        self._adopted = self._rows.exclude(adoption_id=None)
        self._adopted_units = set(self._units_with_adoptions())
        self._missing: list[int] = []
        self._units = aws.plan_scan(scan.types or scanned_types(), scan.regions)
        # Outside the account's regions, or of a type that is scanned only on request.
        self._extra_units = sorted(self._adopted_units - set(self._units), key=lambda u: (u.region, u.type))

    def plan(self) -> dict[str, object]:
        """The scan's fields that say what it will do."""
        return {
            "steps_total": len(self._units) + len(self._extra_units),
            "adopted_only": [asdict(unit) for unit in self._extra_units],
        }

    def read(self, connection: aws.Connection, *, may_fork: bool) -> None:
        adopted = frozenset(self._adopted.values_list("fingerprint", flat=True))
        wants_all = self._scan.configuration == ConfigurationScope.ALL
        wanted = aws.Wanted(digest_key(), None if wants_all else adopted)
        scan_units = aws.scan_on_two_cores if may_fork else aws.scan_with_settings
        self._store_all(scan_units(connection, self._units, wanted), wanted)
        if self._extra_units:
            wanted = aws.Wanted(digest_key(), adopted)
            results = aws.scan_with_settings(connection, self._extra_units, wanted)
            self._store_all(results, wanted, only=adopted)

    def mark_missing(self) -> None:
        """Call it in a transaction, once everything is read."""
        for ids in chunks(self._missing):
            gone = mark_gone(Resource.objects.filter(pk__in=ids), self._started_at)
            self._note(ChangeKind.DISAPPEARED, gone)
            self._on_change(gone)
            self._scan.disappeared += len(gone)
        self._scan.save(update_fields=[*scan_progress.FIELDS, "disappeared"])

    def _units_with_adoptions(self) -> Iterator[aws.Unit]:
        scan = self._scan
        for type_name, region in self._adopted.values_list("type", "region").distinct():
            is_placed = scan.has_every_region or region in scan.regions
            is_global = get_type(type_name).scope == "global"
            if (is_placed or is_global) and (not scan.types or type_name in scan.types):
                yield from aws.plan_scan([type_name], [region])

    def _store_all(
        self,
        results: Iterable[aws.UnitResult | aws.SettingsResult],
        wanted: aws.Wanted,
        only: Set[str] | None = None,
    ) -> None:
        """With `only`, resources that have other fingerprints stay out of the inventory."""
        known_types = set(self._rows.values_list("type", flat=True).distinct())
        saved_at = time.monotonic()
        for result in results:
            if isinstance(result, aws.SettingsResult):
                self._store_settings(result)
                continue
            if result.complete and result.unit.type in known_types:
                self._missing += missing_from(self._covered_by(result.unit), result.resources)
            if only is not None:
                result = replace(result, resources=[r for r in result.resources if r.fingerprint in only])
            if result.skipped and result.unit in self._adopted_units:
                result = replace(result, skipped="", errors=[_unchecked(result)])
            scan_progress.count_step(self._scan, result)
            self._scan.settings_total += sum(map(wanted.includes, result.resources))
            # Most steps find nothing, so they wait for the next save.
            if result.resources or time.monotonic() > saved_at + SAVE_SECONDS:
                self._store_step(result)
                saved_at = time.monotonic()

    def _covered_by(self, unit: aws.Unit) -> QuerySet[Resource]:
        rows = self._rows.filter(type=unit.type)
        return rows if unit.region == GLOBAL else rows.filter(region=unit.region)

    @transaction.atomic
    def _store_step(self, result: aws.UnitResult) -> None:
        changes = store(self._scan.account, result.resources, self._covered_by(result.unit))
        self._note(ChangeKind.APPEARED, changes.appeared)
        self._on_change(changes.resources)
        self._scan.appeared += len(changes.appeared)
        self._scan.save(update_fields=[*scan_progress.FIELDS, "appeared"])

    def _store_settings(self, result: aws.SettingsResult) -> None:
        found = {(resource.type, resource.fingerprint): settings for resource, settings in result.read}
        rows = self._rows.filter(fingerprint__in=[fingerprint for _, fingerprint in found])
        read = {row: found[key] for row in rows if (key := (row.type, row.fingerprint)) in found}
        settings_read.send(Scan, read=read, asked_at=self._started_at)
        for row, configuration in read.items():
            for gap in configuration.unread:
                scan_progress.count_unread(self._scan, row, gap)
        if result.error:
            scan_progress.count_account_error(self._scan, result.error.code, result.error.message)
        self._scan.settings_done += len(result.read)
        self._scan.save(update_fields=scan_progress.FIELDS)

    def _note(self, kind: ChangeKind, rows: list[Resource]) -> None:
        notes = [ScanChange(scan=self._scan, resource=row, kind=kind) for row in rows]
        ScanChange.objects.bulk_create(notes, CHUNK)


def _unchecked(result: aws.UnitResult) -> aws.AwsError:
    """What AWS does not offer is no error, unless an adoption depends on it."""
    unit = result.unit
    cause = "is not enabled for this account" if result.skipped == REGION_DISABLED else "does not offer it"
    message = (
        f"The adoptions of {unit.type} in {unit.region} could not be checked, since that region {cause}. "
        "Restore the account's access there, or release them."
    )
    return aws.AwsError("aws_error", message)
