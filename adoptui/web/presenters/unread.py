"""The settings that a scan could not read, by the call that failed."""

from dataclasses import dataclass, field

from adoptui.inventory.models import Scan


@dataclass
class FailedRead:
    type: str
    action: str
    code: str
    message: str
    fields: list[str] = field(default_factory=list)
    by_region: dict[str, int] = field(default_factory=dict)

    @property
    def resources(self) -> int:
        return sum(self.by_region.values())


def failed_reads(scan: Scan) -> list[FailedRead]:
    groups: dict[tuple[str, str, str], FailedRead] = {}
    for gap in scan.unread:
        key = (gap["type"], gap["action"], gap["code"])
        group = groups.setdefault(key, FailedRead(*key, gap["message"]))
        group.fields = sorted({*group.fields, gap["field"]} - {""})
        # One call can give several settings, and each of those counts the same resources.
        group.by_region[gap["region"]] = max(gap["count"], group.by_region.get(gap["region"], 0))
    return [groups[key] for key in sorted(groups)]
