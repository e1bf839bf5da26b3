"""Wakes whatever is due: backed-off rows, expired leases, and wake-up calls that the broker lost."""

from adoptui.adoptions.models import Adoption
from adoptui.inventory import scans
from adoptui.jobs.app import ADVANCE_ADOPTION, RUN_SCAN, SWEEP, wake
from adoptui.jobs.leases import due

from .base import task

MOST_PER_SWEEP = 200


@task(SWEEP)
def sweep() -> None:
    for name, rows in ((ADVANCE_ADOPTION, due(Adoption.objects.all())), (RUN_SCAN, due(scans.runnable()))):
        for row_id in list(rows.order_by("due_at").values_list("pk", flat=True)[:MOST_PER_SWEEP]):
            wake(name, row_id)
