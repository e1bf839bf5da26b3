"""adoptui's own reads of AWS, which bracket a promotion. Each gives details for the pending operation."""

from datetime import timedelta
from typing import Any

from adoptui.adoptions.delivery import THROUGH_GIT
from adoptui.adoptions.jobs.attempt import MAX_WAIT
from adoptui.adoptions.models import Adoption
from adoptui.adoptions.promotion.review import Review, gone, reading_aws
from adoptui.adoptions.states import Action, PendingOperation, Step
from adoptui.catalog.configuration import Unread
from adoptui.configuration import snapshots
from adoptui.configuration.models import Snapshot
from adoptui.mechanisms.counterparts import lies_within

SHORTEST_PAUSE = timedelta(seconds=20)
PAUSE_FOR_EACH = timedelta(seconds=0.25)


def before_observing(adoption: Adoption) -> dict[str, Any]:
    """So that a change while the controller reads is noticed. Raises Refused."""
    if adoption.pending_action != Action.PROMOTE:
        return {}
    with reading_aws():
        if (snapshot := snapshots.read(adoption.resource)) is None:
            raise gone(adoption)
    return {"read": snapshot.pk, "read_at": snapshot.confirmed_at}


def before_handover(adoption: Adoption, reviewed: Review) -> dict[str, Any]:
    """What the evidence will rest on."""
    snapshot = snapshots.record(adoption.resource, reviewed.facts.aws.configuration, reviewed.read_at)
    tags = list(adoption.control.added_tags(reviewed.facts))
    return {"read": snapshot.pk, "read_at": reviewed.read_at, "tags": tags, "left": reviewed.exempt}


def pause_while_offered() -> timedelta:
    """Between two reads of a resource whose handover waits for Git. It grows, to spare AWS's rate limits."""
    offered = Adoption.objects.filter(pending_step=Step.HAND_OVER, delivery__in=THROUGH_GIT).count()
    return min(SHORTEST_PAUSE + offered * PAUSE_FOR_EACH, MAX_WAIT)


def newly_unread(operation: PendingOperation, reviewed: Review) -> Unread | None:
    earlier = Snapshot.objects.filter(pk=operation.read or 0).first()
    gaps = reviewed.facts.aws.configuration.unread
    return next((gap for gap in gaps if earlier and earlier.configuration.knows(gap.field)), None)


def has_moved(operation: PendingOperation, reviewed: Review) -> bool:
    if (earlier := Snapshot.objects.filter(pk=operation.read or 0).first()) is None:
        return True
    differences = earlier.configuration.differences_to(reviewed.facts.aws.configuration)
    return any(not lies_within(difference.path, reviewed.exempt) for difference in differences)
