"""Adds what AWS answered to a scan's counts and lists. Nothing here saves."""

from bisect import insort
from dataclasses import asdict

from adoptui import aws
from adoptui.catalog.configuration import Unread
from adoptui.inventory.models import Resource, Scan

FIELDS = ("steps_done", "found", "errors", "skipped", "unread", "settings_total", "settings_done")


def count_step(scan: Scan, result: aws.UnitResult) -> None:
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


def count_unread(scan: Scan, row: Resource, gap: Unread) -> None:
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


def count_account_error(scan: Scan, code: str, message: str) -> None:
    scan.errors.append(
        {"code": code, "field": "account", "message": message, "action": "", "type": "", "region": ""}
    )
