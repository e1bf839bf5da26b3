"""A scan's life: it is queued, and then carried out or cancelled."""

from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem
from adoptui.core.rows import save_fields
from adoptui.inventory import scan_progress
from adoptui.inventory.accounts import connect
from adoptui.inventory.choices import checked_regions, usable_type
from adoptui.inventory.models import READ_STATES, Account, ConfigurationScope, Scan, ScanState
from adoptui.inventory.scanner import OnChange, Scanner
from adoptui.inventory.store import lock_accounts, update_statistics
from adoptui.jobs.app import RUN_SCAN, wake

# Sent with `scan` and its `connection` after the last step, outside any transaction.
listed = Signal()
# Sent with `scan`, inside the transaction that ends it, however it went.
finished = Signal()


class _Cancelled(Exception):
    pass


def start_scan(
    *,
    actor: Actor,
    account: Account,
    regions: Sequence[str] = (),
    types: Sequence[str] = (),
    configuration: str = ConfigurationScope.ALL,
) -> Scan:
    scope = {
        "regions": checked_regions(regions, "regions", account.partition) or account.regions,
        "types": sorted({usable_type(typed, "types").name for typed in types}),
        "configuration": ConfigurationScope(configuration).value,
    }
    with transaction.atomic():
        scan = Scan.objects.create(account=account, requested_by=actor.name, due_at=timezone.now(), **scope)
        record(actor, "scan.requested", str(scan), after=scope)
        wake(RUN_SCAN, scan.pk)
    return scan


@transaction.atomic
def cancel_scan(*, actor: Actor, scan: Scan) -> Scan:
    """What it has found stays in the inventory. A worker that has the scan stops within a second or so."""
    scan = _locked(scan)
    if scan.is_finished:
        message = f"Scan {scan.pk} is already {scan.state}, so there is nothing to cancel."
        raise Conflict(Problem("wrong_state", "state", message))
    if scan.disappeared:
        message = f"Scan {scan.pk} has read everything, and has marked what is gone. Wait for it to end."
        raise Conflict(Problem("wrong_state", "state", message))
    _end(scan, ScanState.CANCELLED, actor, "scan.cancelled")
    return scan


def run_scan(scan: Scan, on_change: OnChange, *, may_fork: bool = False) -> None:
    """`on_change` gets the rows that each step changed, inside that step's transaction."""
    with suppress(_Cancelled):
        scanner = _begin(scan, on_change)
        try:
            connection = connect(scan.account)
        except aws.AwsError as error:
            fail_scan(scan, error.code, error.message)
            return
        scanner.read(connection, may_fork=may_fork)
        with transaction.atomic():
            _stop_if_cancelled(scan)
            scanner.mark_missing()
        if scan.appeared:
            update_statistics()
        listed.send(Scan, scan=scan, connection=connection)
        _finish(scan, ScanState.PARTIAL if scan.errors else ScanState.DONE)


def fail_scan(scan: Scan, code: str, message: str) -> None:
    scan_progress.count_account_error(scan, code, message)
    with suppress(_Cancelled):
        _finish(scan, ScanState.FAILED)


def cut_short() -> QuerySet[Scan]:
    """Scans that added resources and ended before reading their owners, which no scan has read since."""
    made_up_for = Scan.objects.filter(
        Q(regions=OuterRef("regions")) | Q(regions=F("account__regions")),
        account=OuterRef("account"),
        state__in=READ_STATES,
        started_at__gt=OuterRef("started_at"),
    )
    stopped = Scan.objects.filter(state__in=(ScanState.CANCELLED, ScanState.FAILED), appeared__gt=0)
    return stopped.exclude(Exists(made_up_for))


def _locked(scan: Scan) -> Scan:
    """As it is stored. The account's lock comes first, as it does in each step."""
    lock_accounts(Account.objects.filter(pk=scan.account_id)).get()
    return Scan.objects.get(pk=scan.pk)


def _stop_if_cancelled(scan: Scan) -> None:
    if _locked(scan).is_finished:
        raise _Cancelled


def _begin(scan: Scan, on_change: OnChange) -> Scanner:
    started_at = timezone.now()
    scanner = Scanner(scan, on_change, started_at)
    afresh = {name: getattr(Scan(), name) for name in scan_progress.FIELDS}  # an attempt may have died
    with transaction.atomic():
        _stop_if_cancelled(scan)
        save_fields(scan, state=ScanState.RUNNING, started_at=started_at, **scanner.plan(), **afresh)
    return scanner


@transaction.atomic
def _finish(scan: Scan, state: ScanState) -> None:
    _stop_if_cancelled(scan)
    scan.errors.sort(key=itemgetter("type", "region"))
    scan.unread.sort(key=itemgetter("type", "region", "field"))
    scan.skipped.sort(key=itemgetter("region"))
    scan.save(update_fields=scan_progress.FIELDS)
    _end(scan, state, Actor.system("scanner"), "scan.finished")


def _end(scan: Scan, state: ScanState, actor: Actor, action: str) -> None:
    before = {"state": scan.state}
    save_fields(scan, state=state, finished_at=timezone.now(), due_at=None)
    # However it ended, or the schedule would repeat it without a pause.
    account = Account.objects.filter(pk=scan.account_id)
    if scan.is_full and state != ScanState.CANCELLED:
        account.update(full_scan_ended_at=scan.finished_at)
    elif scan.is_scheduled:
        account.update(scheduled_scan_ended_at=scan.finished_at)
    after = {name: getattr(scan, name) for name in ("state", "found", "appeared", "disappeared")}
    record(actor, action, str(scan), before=before, after=after)
    finished.send(Scan, scan=scan)
