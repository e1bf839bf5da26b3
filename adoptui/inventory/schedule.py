"""Repeats each account's full scan at the account's interval."""

from django.db import transaction

from adoptui.audit.actors import Actor
from adoptui.inventory.models import SCHEDULER, Account
from adoptui.inventory.scans import start_scan


def queue_due_scans() -> None:
    for account in Account.objects.all():
        if _is_due(account):  # a read takes no lock
            _queue_if_still_due(account.pk)


@transaction.atomic
def _queue_if_still_due(account_id: int) -> None:
    # Of two schedulers, the second waits here, and then sees the first one's scan.
    account = Account.objects.select_for_update().filter(pk=account_id).first()
    if account and _is_due(account):
        start_scan(actor=Actor(SCHEDULER), account=account)


def _is_due(account: Account) -> bool:
    return account.is_scan_due and not account.scans.filter(finished_at=None).exists()
