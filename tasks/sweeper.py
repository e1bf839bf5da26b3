"""Wakes whatever is due: backed-off rows, expired leases, and wake-up calls that the broker lost."""

from typing import Any

from django.db.models import QuerySet
from django.utils.timezone import now

from adoptui.adoptions.models import Adoption, Attachment, Baseline
from adoptui.batches.models import Batch, BatchPlan
from adoptui.inventory import scan_queue
from adoptui.jobs.app import (
    ADVANCE_ADOPTION,
    ADVANCE_BATCH,
    ADVANCE_FOLDER,
    ATTACH,
    READ_SETTINGS,
    RUN_RULE,
    RUN_SCAN,
    SEND_NOTIFICATION,
    SWEEP,
    WORK_OUT_PLAN,
    wake,
)
from adoptui.jobs.leases import due
from adoptui.notifications.models import Notification
from adoptui.repositories.models import Folder
from adoptui.rules.models import Rule

from .base import task

MAX_PER_SWEEP = 50  # of each kind of job, and of each cluster's adoptions


@task(SWEEP)
def sweep() -> None:
    # A batch's job runs those of its adoptions, so that thousands take one call.
    with_work = due(Adoption.objects.exclude(batch_id=None)).order_by().values("batch_id")
    if idle := list(
        Batch.objects.filter(pk__in=with_work).exclude(due_at__lte=now()).values_list("pk", flat=True)
    ):
        Batch.objects.filter(pk__in=idle).update(due_at=now())
    singles = due(Adoption.objects.filter(batch_id=None))
    clusters = set(singles.order_by().values_list("cluster", flat=True))
    jobs: list[tuple[str, QuerySet[Any]]] = [
        *((ADVANCE_ADOPTION, singles.filter(cluster=cluster_id)) for cluster_id in clusters),
        (ADVANCE_BATCH, due(Batch.objects.all())),
        (WORK_OUT_PLAN, due(BatchPlan.objects.all())),
        (ADVANCE_FOLDER, due(Folder.objects.all())),
        (ATTACH, due(Attachment.objects.all())),
        (READ_SETTINGS, due(Baseline.objects.all())),
        (RUN_RULE, due(Rule.objects.all())),
        (RUN_SCAN, due(scan_queue.runnable())),
        (SEND_NOTIFICATION, due(Notification.objects.all())),
    ]
    for name, rows in jobs:
        for row_id in list(rows.order_by("due_at").values_list("pk", flat=True)[:MAX_PER_SWEEP]):
            wake(name, row_id)
