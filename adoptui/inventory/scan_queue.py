"""Which scan goes next, and why the others wait."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from adoptui.core.problems import counted
from adoptui.inventory.models import SCHEDULER, Scan
from adoptui.jobs.leases import due

NEGLECTED_AFTER = timedelta(seconds=30)


@dataclass(frozen=True)
class Wait:
    code: str
    message: str
    scan: int | None = None  # the account's scan that goes first


def runnable() -> QuerySet[Scan]:
    """An account's scans take turns, or an older listing could overwrite a newer one."""
    others = Scan.objects.filter(account=OuterRef("account")).exclude(pk=OuterRef("pk"))
    unfinished, older = others.filter(due_at__isnull=False), Q(pk__lt=OuterRef("pk"))
    scheduled = Q(requested_by=SCHEDULER)
    return Scan.objects.filter(
        ~Exists(others.filter(lease_until__gte=timezone.now())),
        ~Exists(unfinished.filter(older & ~scheduled)),
        ~scheduled | ~Exists(unfinished.filter(older | ~scheduled)),
    )


def next_asked_for() -> Scan | None:
    """Of the scans that people asked for."""
    return next(iter(_in_turn(_ready().exclude(requested_by=SCHEDULER))), None)


def waits() -> dict[int, Wait]:
    """By id, for each unfinished scan that no worker has."""
    now = timezone.now()
    held = dict(Scan.objects.filter(lease_until__gte=now).values_list("account", "pk"))
    unfinished = Scan.objects.filter(due_at__isnull=False).only("account", "requested_by", "due_at")
    ready = _in_turn(_ready())
    places = {scan.pk: place for place, scan in enumerate(ready)}
    is_neglected = not held and any(scan.due_at and scan.due_at < now - NEGLECTED_AFTER for scan in ready)
    is_neglected = is_neglected and not Scan.objects.filter(finished_at__gt=now - NEGLECTED_AFTER).exists()
    firsts, found = dict(held), {}
    for scan in sorted(unfinished, key=lambda scan: (scan.is_scheduled, scan.pk)):
        first = firsts.setdefault(scan.account_id, scan.pk)
        if first != scan.pk:
            message = f"It waits for scan {first}, since an account's scans run one after another."
            found[scan.pk] = Wait("account_busy", message, first)
        elif scan.pk in places:
            found[scan.pk] = _NO_WORKER if is_neglected else _for_turn(scan, places[scan.pk], len(held))
        elif scan.account_id not in held:
            found[scan.pk] = Wait("interrupted", "It was interrupted, and starts again within two minutes.")
    return found


_NO_WORKER = Wait("no_worker", "No worker takes up scans. Check that the worker and the scheduler run.")


def _for_turn(scan: Scan, ahead: int, running: int) -> Wait:
    place = f"behind {counted(ahead, 'other scan')}" if ahead else "and is next"
    message = f"It waits for a worker, {place}."
    if running:
        message += f" The workers are busy with {counted(running, 'scan')}."
    if scan.is_scheduled:
        message += " Scans that people ask for go first."
    return Wait("awaiting_turn", message)


def _ready() -> QuerySet[Scan]:
    return due(runnable()).only("requested_by", "due_at")


def _in_turn(scans: Iterable[Scan]) -> list[Scan]:
    """People go before the schedule, and one who asks for a scan before one who asks for hundreds."""
    scans = list(scans)
    asked = Counter(scan.requested_by for scan in scans)
    return sorted(scans, key=lambda scan: (scan.is_scheduled, asked[scan.requested_by], scan.pk))
