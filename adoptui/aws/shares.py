"""Shares a large scan with a second process, since botocore's own work on one core is the limit."""

import multiprocessing
import os
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection as Pipe
from queue import Queue

from adoptui.aws.backlog import SettingsResult, Wanted
from adoptui.aws.connection import Connection, connect
from adoptui.aws.errors import AwsError
from adoptui.aws.scans import Unit, UnitResult, scan_with_settings
from adoptui.catalog import get_type
from adoptui.catalog.settings_schema import settings_of

FEWEST_WORTH_SHARING = 20
MAX_SETTINGS_WAITING = 4  # results; then the other process waits, and does not fill this one's memory
LOST = AwsError("aws_error", "A process of the scan ended early, perhaps for lack of memory. Scan again.")

Result = UnitResult | SettingsResult


def scan_on_two_cores(connection: Connection, units: Sequence[Unit], wanted: Wanted) -> Iterator[Result]:
    """As `scan_with_settings`. It forks, so call it only in a process that has no other thread."""
    if len(units) < FEWEST_WORTH_SHARING or sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        yield from scan_with_settings(connection, units, wanted)
        return
    ours, theirs = _halves(units, wanted)
    receiver, sender = multiprocessing.Pipe(duplex=False)
    arguments = (connection, theirs, wanted, receiver, sender)
    multiprocessing.get_context("fork").Process(target=_scan_half, args=arguments, daemon=True).start()
    sender.close()
    received: Queue[Result | None] = Queue()
    room = threading.Semaphore(MAX_SETTINGS_WAITING)
    threading.Thread(target=_receive, args=(receiver, theirs, received, room), daemon=True).start()

    def taken() -> Iterator[Result]:
        while result := received.get():
            yield result
            if isinstance(result, SettingsResult):
                room.release()

    others = taken()
    for result in scan_with_settings(connection, ours, wanted):
        yield result
        while not received.empty() and (other := next(others, None)):
            yield other
    yield from others


def _halves(units: Sequence[Unit], wanted: Wanted) -> tuple[list[Unit], list[Unit]]:
    """By service, so that each one's limit on calls still holds, and its model is loaded once."""
    calls = Counter[str]()  # were there one resource of each type
    for rtype in map(get_type, dict.fromkeys(unit.type for unit in units)):
        further = settings_of(rtype).calls(rtype) if wanted.fingerprints is None else []
        calls[rtype.iam_prefix] += 1 + len(further)
    lead, is_ours = 0, {}
    for service, count in calls.most_common():
        is_ours[service] = lead > 0  # the other process starts, since this one also stores
        lead += -count if is_ours[service] else count
    ours = {unit for unit in units if is_ours[get_type(unit.type).iam_prefix]}
    return [unit for unit in units if unit in ours], [unit for unit in units if unit not in ours]


def _scan_half(parents: Connection, units: list[Unit], wanted: Wanted, receiver: Pipe, sender: Pipe) -> None:
    receiver.close()  # so that sending fails once the parent is gone
    connection = connect(parents.credentials, parents.region)  # with sockets of its own
    results = scan_with_settings(connection, units, wanted)
    with suppress(BrokenPipeError), closing(results):  # type: ignore[type-var]
        for result in results:
            sender.send(result)
        sender.send(None)


def _receive(
    receiver: Pipe, units: list[Unit], received: Queue[Result | None], room: threading.Semaphore
) -> None:
    missing = set(units)
    try:
        with receiver:
            while result := receiver.recv():
                if isinstance(result, SettingsResult):
                    room.acquire()
                else:
                    missing.remove(result.unit)
                received.put(result)
    except (EOFError, OSError):
        for unit in missing:
            received.put(UnitResult(unit, [], [LOST], complete=False))
        received.put(SettingsResult([], LOST))
    received.put(None)
