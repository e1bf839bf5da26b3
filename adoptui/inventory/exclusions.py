"""Marks resources as "will not adopt", and clears the mark."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from adoptui.access.limits import FORBIDDEN, Permissions
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused, counted
from adoptui.core.rows import chunks
from adoptui.inventory import triage
from adoptui.inventory.models import Resource

MAX_REASON_LENGTH = 500


@dataclass(frozen=True)
class Marked:
    changed: int
    skipped: int = 0  # they have an adoption


@transaction.atomic
def mark(*, actor: Actor, resources: QuerySet[Resource], reason: str) -> Marked:
    reason = " ".join(reason.split())
    if not reason:
        raise Refused(Problem("required", "reason", "Say why it will not be adopted."))
    if len(reason) > MAX_REASON_LENGTH:
        raise Refused(Problem("invalid_value", "reason", f"Use at most {MAX_REASON_LENGTH} characters."))
    free, skipped = resources.filter(adoption_id=None), resources.exclude(adoption_id=None).count()
    if skipped and not free.exists():
        message = "What has an adoption cannot be marked. Release or cancel the adoption first."
        raise Conflict(Problem("already_adopted", "resources", message))
    if resources[:2].count() > 1:
        _require_anywhere(actor)
        free = free.filter(will_not_adopt="")  # each earlier reason says more than one for all
    return Marked(_write(actor, free, reason, "resource.marked"), skipped)


@transaction.atomic
def clear(*, actor: Actor, resources: QuerySet[Resource]) -> Marked:
    if resources[:2].count() > 1:
        _require_anywhere(actor)
    return Marked(_write(actor, resources, "", "resource.unmarked"))


def _require_anywhere(actor: Actor) -> None:
    """A mark keeps a resource out of every cluster."""
    if not Permissions.of(actor).is_anywhere:
        message = (
            f"{actor.name} may not act everywhere, and so can mark or clear only one resource at a time. "
            "An admin can change that, under Limits."
        )
        raise Forbidden(Problem(FORBIDDEN, "resources", message))


def _write(actor: Actor, resources: QuerySet[Resource], reason: str, action: str) -> int:
    rows = list(resources.exclude(will_not_adopt=reason).order_by("pk").values_list("pk", "fingerprint"))
    if not rows:
        return 0
    first = Resource.objects.get(pk=rows[0][0])
    values = {"marked_by": actor.name if reason else "", "marked_at": timezone.now() if reason else None}
    for chunk in chunks(rows):
        # Two registered accounts can lead to one AWS account, so a resource can have several rows.
        fingerprints = [fingerprint for _, fingerprint in chunk]
        Resource.objects.filter(fingerprint__in=fingerprints).update(will_not_adopt=reason, **values)
        triage.refresh(fingerprints)
    before = {"reason": first.will_not_adopt or None} if len(rows) == 1 else {}
    target = str(first) if len(rows) == 1 else counted(len(rows), "resource")
    record(
        actor,
        action,
        target,
        before=before,
        after={"reason": reason or None, "resources": [pk for pk, _ in rows]},
    )
    return len(rows)
