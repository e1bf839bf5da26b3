"""When a resource's settings were last read, and how they have changed."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from adoptui.catalog import GLOBAL
from adoptui.configuration.models import Snapshot
from adoptui.inventory.models import ConfigurationScope, Resource, Scan, ScanState

SCANS_LOOKED_AT = 20


@dataclass(frozen=True)
class Change:
    time: datetime  # of the read that first showed it
    field: str
    before: Any
    after: Any


def changes_of(row: Resource) -> list[Change]:
    """The newest first. A change that a failed read hid shows at the next one that succeeds."""
    snapshots = list(row.snapshots.all())
    known = accumulate((s.configuration for s in snapshots), lambda old, new: new.filled_from(old))
    steps = zip(snapshots[1:], pairwise(known), strict=True)
    return [
        Change(snapshot.read_at, **difference.as_dict())
        for snapshot, (old, new) in reversed(list(steps))
        for difference in old.differences_to(new)
    ]


def last_read_at(snapshot: Snapshot) -> datetime:
    """A scan writes nothing for a resource that is unchanged, so the scans themselves tell."""
    row = snapshot.resource
    scans = row.account.scans.filter(
        state__in=[ScanState.DONE, ScanState.PARTIAL], started_at__gt=snapshot.confirmed_at
    )
    latest = next((scan for scan in scans[:SCANS_LOOKED_AT] if _has_read(scan, row)), None)
    return (latest and latest.started_at) or snapshot.confirmed_at


def _has_read(scan: Scan, row: Resource) -> bool:
    region = GLOBAL if row.rtype.scope == "global" else row.region
    is_covered = row.type in scan.types if scan.types else not row.rtype.on_request
    is_wanted = scan.configuration == ConfigurationScope.ALL or row.adoption_id is not None
    failed = [(error["type"], error["region"]) for error in scan.errors]
    failed += [(name, entry["region"]) for entry in scan.skipped for name in entry["types"]]
    has_failed = bool({(row.type, region), ("", "")} & set(failed))
    return is_covered and region in (GLOBAL, *scan.regions) and is_wanted and not (has_failed or row.gone_at)
