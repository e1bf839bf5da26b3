"""The counts behind the overview, and how far the first-run set-up has come."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Max, Q, QuerySet

from adoptui.adoptions.models import Adoption
from adoptui.catalog import GLOBAL, service
from adoptui.clusters.models import Cluster
from adoptui.inventory.coverage import Remaining, Tally
from adoptui.inventory.models import READ_STATES, Account, Scan, ScanState


@dataclass(frozen=True)
class Coverage:
    service: str
    tally: Tally

    @property
    def title(self) -> str:
        return service(self.service).title


@dataclass(frozen=True)
class ScanTrouble:
    scan: Scan
    message: str


@dataclass(frozen=True)
class Setup:
    account: Account | None
    has_cluster: bool
    last_scan: Scan | None

    @property
    def is_complete(self) -> bool:
        return bool(self.account and self.has_cluster and self.last_scan)


def setup() -> Setup:
    scans = Scan.objects.exclude(state=ScanState.CANCELLED)
    return Setup(Account.objects.first(), Cluster.objects.exists(), scans.first())


def last_scanned_at() -> datetime | None:
    """A scan that failed or was cancelled does not count."""
    return Scan.objects.filter(state__in=READ_STATES).values_list("finished_at", flat=True).first()


def coverage_by_service(remaining: Remaining) -> list[Coverage]:
    rows = [Coverage(name, tally) for name, tally in remaining.services.items()]
    return sorted(rows, key=lambda row: (-row.tally.adoptable, row.service))


def count_by_state(adoptions: QuerySet[Adoption]) -> Counter[str]:
    return Counter(dict(adoptions.order_by().values_list("state").annotate(Count("pk"))))


def troubled_scans() -> list[ScanTrouble]:
    """For each account, the latest error that no later scan has tried again."""
    finished = Scan.objects.filter(state__in=(*READ_STATES, ScanState.FAILED)).defer("skipped", "unread")
    full = finished.filter(state__in=READ_STATES, types=[], regions=F("account__regions")).order_by()
    last_full = full.values("account").annotate(latest=Max("pk")).values("latest")
    since = Q(finished_at__gte=F("account__full_scan_ended_at")) | Q(account__full_scan_ended_at=None)
    later: defaultdict[int, list[Scan]] = defaultdict(list)
    troubles: dict[int, ScanTrouble] = {}
    recent = finished.filter(since | Q(pk__in=last_full)).select_related("account")
    for scan in recent.order_by("-finished_at"):
        retries = later[scan.account_id]
        if error := next((e for e in scan.errors if not any(_tried(again, e) for again in retries)), None):
            troubles.setdefault(scan.account_id, ScanTrouble(scan, error["message"]))
        if scan.state in READ_STATES:
            retries.append(scan)
    return list(troubles.values())


def _tried(scan: Scan, error: dict[str, str]) -> bool:
    type_name, region = error.get("type"), error.get("region")
    is_elsewhere = not scan.has_every_region and region not in ("", GLOBAL, *scan.regions)
    return not is_elsewhere and (not type_name or not scan.types or type_name in scan.types)
