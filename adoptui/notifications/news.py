"""Which changes are news, and in what words."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from adoptui.adoptions.diagnoses import CHANGED_BY_HANDOVER, name_some
from adoptui.adoptions.models import Adoption
from adoptui.audit.actors import Actor
from adoptui.audit.models import Event
from adoptui.audit.services import record
from adoptui.batches.models import Batch, BatchState
from adoptui.core.problems import Conflict, Problem
from adoptui.core.rows import save_fields
from adoptui.notifications.models import Notification, Topic

GATHERING = timedelta(seconds=5)  # an outage degrades thousands at once, and that is one piece of news
MAX_ITEMS = 10
REQUESTS = {"adoption.requested": "adoption", "adoption.promotion_requested": "promotion"}


def of_adoption(adoption: Adoption, event: Event, **_: Any) -> None:
    if not settings.NOTIFY_URL:
        return
    subject = {"path": f"/adoptions/{adoption.pk}/", "adoption": str(adoption.pk)}
    after = {name: values[1] for name, values in event.changes.items()}
    if event.action == "adoption.drift_found":
        _tell(Topic.DRIFT_FOUND, f"{event.target} has drifted in AWS: {name_some(after['fields'])}.", subject)
    elif after.get("state") == "degraded" or after.get("diagnosis") == CHANGED_BY_HANDOVER:
        why = "{message} {fix}".format_map(adoption.diagnosis) if adoption.diagnosis else ""
        _tell(Topic.ADOPTION_DEGRADED, f"{event.target} is degraded. {why}", subject)
    elif event.action in REQUESTS and adoption.awaits_approval and not _batch_tells(adoption):
        text = f"The {REQUESTS[event.action]} of {event.target}, asked for by {event.actor}, awaits approval."
        _tell(Topic.APPROVAL_AWAITED, text, subject)


def of_batch(batch: Batch, **_: Any) -> None:
    if not settings.NOTIFY_URL:
        return
    counts = {**batch.counts, "skipped": batch.skipped_count}
    tally = ", ".join(f"{count:,} {state.replace('_', ' ')}" for state, count in counts.items() if count)
    topic, what = {
        BatchState.DONE: (Topic.BATCH_FINISHED, "has ended"),
        BatchState.PAUSED: (Topic.BATCH_PAUSED, "is paused"),
        BatchState.AWAITING_APPROVAL: (Topic.APPROVAL_AWAITED, "awaits approval"),
    }[BatchState(batch.state)]
    text = f"The batch of {batch.requested_by} in {batch.cluster} ({batch.name}) {what}: {tally or 'empty'}."
    text = " ".join([text, *(error.message for error in batch.errors)])
    _tell(topic, text, {"path": f"/batches/{batch.pk}/", "batch": str(batch.pk)})


def of_rule(topic: Topic, text: str, rule_id: UUID) -> None:
    if settings.NOTIFY_URL:
        _tell(topic, text, {"path": f"/rules/{rule_id}/", "rule": str(rule_id)})


@transaction.atomic
def send_test(*, actor: Actor) -> Notification:
    if not settings.NOTIFY_URL:
        message = "There is nowhere to send it. Set ADOPTUI_NOTIFY_URL, and restart adoptui."
        raise Conflict(Problem("not_configured", "", message))
    item = {"text": f"{actor.name} sent this test from adoptui.", "path": "/notifications/"}
    notification = Notification.objects.create(event=Topic.TEST, items=[item], due_at=timezone.now())
    record(actor, "notification.tested", str(notification))
    return notification


def _batch_tells(adoption: Adoption) -> bool:
    """Only a running batch comes to a halt, and so tells of a promotion that was asked for."""
    if adoption.batch_id is None:
        return False
    running = Batch.objects.filter(pk=adoption.batch_id, state=BatchState.RUNNING)
    return not adoption.pending_action or running.exists()


def _tell(topic: Topic, text: str, subject: dict[str, str]) -> None:
    item, now = {"text": text.strip(), **subject}, timezone.now()
    gathering = Notification.objects.filter(event=topic, attempts=0, due_at__gt=now)
    if open_one := gathering.select_for_update(skip_locked=True).first():
        save_fields(open_one, items=[*open_one.items, item][:MAX_ITEMS], count=open_one.count + 1)
    else:
        Notification.objects.create(event=topic, items=[item], due_at=now + GATHERING)
