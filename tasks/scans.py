"""Each scan runs in a child process, which gives its memory back and leaves the worker's CPU to adoptions."""

import subprocess
import threading
from contextlib import suppress

from adoptui.core import processes
from adoptui.inventory import scan_queue, scans, schedule
from adoptui.inventory.models import Scan, ScanState
from adoptui.jobs.app import QUEUE_DUE_SCANS, RUN_SCAN
from adoptui.jobs.lanes import Lanes, stopping
from adoptui.jobs.leases import MAX_ATTEMPTS, claim

from .base import task

SCANS_AT_ONCE = 3  # the other worker threads stay free for adoptions
CANCEL_CHECK_SECONDS = 1.0

_scheduled = threading.Semaphore(SCANS_AT_ONCE - 1)  # so that a person's scan need not wait for one of them
_children: set[subprocess.Popen[bytes]] = set()


@task(QUEUE_DUE_SCANS)
def queue_due_scans() -> None:
    schedule.queue_due_scans()


@task(RUN_SCAN)
def run_scan(scan_id: str) -> None:
    _lanes.run(scan_id)


def interrupt_scans() -> None:
    """They stay due, and start again with the next worker."""
    for child in list(_children):
        child.terminate()


def _take_up(scan_id: str) -> None:
    """Whichever scan the worker was woken for, those that people asked for go first."""
    while not stopping.is_set() and (asked := scan_queue.next_asked_for()):
        _claim(asked.pk)
    if not stopping.is_set() and _scheduled.acquire(blocking=False):
        try:
            _claim(scan_id)
        finally:
            _scheduled.release()


def _claim(scan_id: int | str) -> None:
    with claim(scan_queue.runnable(), scan_id) as scan:
        if scan:
            _attempt(scan)


def _attempt(scan: Scan) -> None:
    if scan.attempts > MAX_ATTEMPTS:
        scans.fail_scan(scan, "internal_error", "The scan crashed every time. Look in adoptui's log.")
        return
    child = processes.spawn_module("adoptui", "run_scan", str(scan.pk))
    _children.add(child)
    try:
        _wait_unless_cancelled(child, scan)
    finally:
        processes.stop(child)
        _children.discard(child)
    Scan.objects.filter(pk=scan.pk, finished_at=None).update(due_at=scan.next_attempt_at())


def _wait_unless_cancelled(child: subprocess.Popen[bytes], scan: Scan) -> None:
    wanted = Scan.objects.filter(pk=scan.pk).exclude(state=ScanState.CANCELLED)
    while child.poll() is None and wanted.exists():
        with suppress(subprocess.TimeoutExpired):
            child.wait(CANCEL_CHECK_SECONDS)


_lanes = Lanes(_take_up, SCANS_AT_ONCE)
