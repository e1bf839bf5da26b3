"""Each scan runs in a child process, which gives its memory back and leaves the worker's CPU to adoptions."""

import subprocess

from adoptui.core import processes
from adoptui.inventory import scans, schedule
from adoptui.inventory.models import Scan
from adoptui.jobs.app import QUEUE_DUE_SCANS, RUN_SCAN
from adoptui.jobs.lanes import Lanes
from adoptui.jobs.leases import MAX_ATTEMPTS, claim

from .base import task

SCANS_AT_ONCE = 3  # the other worker threads stay free for adoptions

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


def _claim(scan_id: str) -> None:
    with claim(scans.runnable(), scan_id) as scan:
        if scan:
            _attempt(scan)


def _attempt(scan: Scan) -> None:
    if scan.attempts > MAX_ATTEMPTS:
        scans.fail_scan(scan, "internal_error", "The scan crashed every time. Look in adoptui's log.")
        return
    child = processes.spawn_module("adoptui", "run_scan", str(scan.pk))
    _children.add(child)
    child.wait()
    _children.discard(child)
    Scan.objects.filter(pk=scan.pk, finished_at=None).update(due_at=scan.next_attempt_at())


_lanes = Lanes(_claim, SCANS_AT_ONCE)
