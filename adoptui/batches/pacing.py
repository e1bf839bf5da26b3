"""How many more adoptions a batch may set going, and when it must pause."""

import sys
from itertools import groupby

from django.db.models import Min, Q

from adoptui.adoptions.states import State
from adoptui.batches.models import Batch, ItemState, Operation
from adoptui.batches.progress import UNDER_WAY
from adoptui.core.problems import Problem
from adoptui.mechanisms import Diagnosis


def room_to_send(batch: Batch) -> int:
    return _room(batch, Q(state=State.WAITING), Q(state=State.QUEUED, due_at__isnull=False))


def room_to_promote(batch: Batch) -> int:
    return _room(batch, UNDER_WAY)


def cause_to_pause(batch: Batch) -> Diagnosis | None:
    """A row is in the order of sending. By that of the verdicts, quick failures would seem to be one."""
    if not batch.pause_after_failures:
        return None
    failed = batch.adoptions.filter(state=State.FAILED, batch_position__gte=batch.counted_from)
    run, last = 0, -1
    for position in failed.order_by("batch_position").values_list("batch_position", flat=True):
        run, last = run + 1 if position == last + 1 else 1, position or 0
        if run >= batch.pause_after_failures:
            cause = failed.filter(batch_position=position).values_list("diagnosis", flat=True).first()
            message = f"Paused after {run} in a row failed. {cause['message'] if cause else ''}".strip()
            return Diagnosis(
                "too_many_failures", message, "Fix the cause, then resume, and retry the failed."
            )
    return None


def cause_to_stop(batch: Batch, operation: Operation) -> Problem | None:
    """For promotions, which are not resumed: what is left needs a plan made after the cause is known."""
    limit, done = batch.pause_after_failures, operation.items.filter(state=ItemState.DONE)
    degraded = set(done.filter(adoption__state=State.DEGRADED).values_list("pk", flat=True))
    if not limit or not batch.is_paced or len(degraded) < limit:
        return None
    runs = groupby(done.values_list("pk", flat=True), degraded.__contains__)
    if not any(is_degraded and len(list(run)) >= limit for is_degraded, run in runs):
        return None
    message = f"Stopped after {limit} promotions in a row were degraded. Fix the cause, and promote again."
    return Problem("too_many_failures", "", message)


def next_position(batch: Batch) -> int:
    return batch.unsent.aggregate(first=Min("batch_position"))["first"] or 0


def _room(batch: Batch, *busy: Q) -> int:
    if not (batch.is_paced and batch.max_in_flight):
        return sys.maxsize
    return max(0, batch.max_in_flight - sum(batch.adoptions.filter(kind).count() for kind in busy))
