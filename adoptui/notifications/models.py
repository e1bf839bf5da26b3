import uuid

from django.db import models

from adoptui.jobs.leases import Job


class Topic(models.TextChoices):
    BATCH_FINISHED = "batch.finished"
    BATCH_PAUSED = "batch.paused"
    APPROVAL_AWAITED = "approval.awaited"
    ADOPTION_DEGRADED = "adoption.degraded"
    DRIFT_FOUND = "drift.found"
    RULE_MATCHED = "rule.matched"
    RULE_STOPPED = "rule.stopped"
    TEST = "test"


class DeliveryState(models.TextChoices):
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"


class Notification(Job):
    """Written in the transaction of the change that it tells of, so that neither exists without the other."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    event = models.CharField(max_length=32, choices=Topic)
    items = models.JSONField(default=list)  # {text, path, adoption, batch or rule}: the first few of `count`
    count = models.PositiveIntegerField(default=1)
    state = models.CharField(max_length=8, choices=DeliveryState, default=DeliveryState.QUEUED)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"notification {self.pk}"
