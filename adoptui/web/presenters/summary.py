"""The counts behind the overview, and how far the first-run set-up has come."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, Max, QuerySet

from adoptui.adoptions.models import Adoption
from adoptui.adoptions.states import State
from adoptui.catalog import service
from adoptui.clusters.models import Cluster
from adoptui.inventory.coverage import Remaining
from adoptui.inventory.models import UNADOPTED, Account, Scan, ScanState


@dataclass(frozen=True)
class Coverage:
    states: Counter[str]
    service: str = ""
    left: int = 0

    @property
    def title(self) -> str:
        return service(self.service).title

    @property
    def total(self) -> int:
        return self.states.total()

    @property
    def adopted(self) -> int:
        return self.states[State.ADOPTED]

    @property
    def unadopted(self) -> int:
        return self.states[UNADOPTED]

    @property
    def percent(self) -> int:
        return 100 * self.adopted // self.total if self.total else 0


@dataclass(frozen=True)
class Setup:
    account: Account | None
    has_cluster: bool
    last_scan: Scan | None

    @property
    def is_complete(self) -> bool:
        return bool(self.account and self.has_cluster and self.last_scan)


def setup() -> Setup:
    return Setup(Account.objects.first(), Cluster.objects.exists(), Scan.objects.first())


def coverage_by_service(remaining: Remaining) -> list[Coverage]:
    left = {share.name: share.left for share in remaining.by_service}
    rows = [Coverage(counted, name, left.get(name, 0)) for name, counted in remaining.states.items()]
    return sorted(rows, key=lambda row: (-row.total, row.service))


def combined(rows: Iterable[Coverage]) -> Coverage:
    return Coverage(sum((row.states for row in rows), Counter()))


def count_by_state(adoptions: QuerySet[Adoption]) -> Counter[str]:
    return Counter(dict(adoptions.order_by().values_list("state").annotate(Count("pk"))))


def troubled_scans() -> QuerySet[Scan]:
    """Each account's last finished scan, if it missed something."""
    finished = Scan.objects.filter(finished_at__isnull=False).order_by()
    latest = finished.values("account").annotate(latest=Max("pk")).values("latest")
    return Scan.objects.filter(pk__in=latest).exclude(state=ScanState.DONE).select_related("account")
