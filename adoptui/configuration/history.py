"""When a resource's settings were last read, and how they have changed."""

from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate, pairwise
from typing import Any

from adoptui.configuration.models import Snapshot
from adoptui.inventory.models import ConfigurationScope, Resource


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
    times = (
        scan.started_at
        for scan in row.scans_that_listed_it()
        if scan.configuration == ConfigurationScope.ALL or row.adoption_id is not None
    )
    return max(snapshot.confirmed_at, next(times, None) or snapshot.confirmed_at)
