"""Repeats each account's scan at the account's interval."""

from datetime import datetime, timedelta
from math import ceil

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from adoptui.audit.actors import Actor
from adoptui.inventory.models import SCHEDULER, Account, Scan
from adoptui.inventory.scans import start_scan
from adoptui.jobs.app import QUEUE_DUE_SCANS_SECONDS

CATCHING_UP = 2  # times the pace at which scans fall due


def queue_due_scans() -> None:
    """A few at a time, the longest due first. Intervals count from a scan's end, so they stay spread out."""
    scheduled = Account.objects.exclude(scan_interval_hours=0)
    per_hour = sum(1 / hours for hours in scheduled.values_list("scan_interval_hours", flat=True))
    most = ceil(CATCHING_UP * per_hour * QUEUE_DUE_SCANS_SECONDS / 3600)
    for account in _due_among(scheduled)[:most]:  # a read takes no lock
        _queue_if_still_due(account.pk)


@transaction.atomic
def _queue_if_still_due(account_id: int) -> None:
    # Of two schedulers, the second waits here, and then sees the first one's scan.
    locked = Account.objects.select_for_update().filter(pk=account_id).values_list("pk", flat=True)
    for account in _due_among(Account.objects.filter(pk__in=list(locked))):
        types = [] if account.full_scan_ended_at else _adopted_types(account)
        start_scan(actor=Actor(SCHEDULER), account=account, types=types)


def _due_among(accounts: QuerySet[Account]) -> list[Account]:
    idle = accounts.exclude(Exists(Scan.objects.filter(account=OuterRef("pk"), finished_at=None)))
    now = timezone.now()
    due = {account: at for account in idle if (at := _due_at(account)) and at <= now}
    return sorted((a for a in due if a.full_scan_ended_at or _adopted_types(a)), key=due.__getitem__)


def _due_at(account: Account) -> datetime | None:
    """Until somebody asks for a full scan, only the types that have adoptions are scanned."""
    if account.full_scan_ended_at or not account.scan_interval_hours:
        return account.next_scan_at
    last = account.scheduled_scan_ended_at or account.created_at
    return last + timedelta(hours=account.scan_interval_hours)


def _adopted_types(account: Account) -> list[str]:
    adopted = account.resources.exclude(adoption_id=None).order_by()
    return list(adopted.values_list("type", flat=True).distinct())
