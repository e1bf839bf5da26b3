import uuid
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Count, F, Q, QuerySet

from adoptui.adoptions.delivery import get_delivery
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption, DeliveryName
from adoptui.adoptions.states import State
from adoptui.clusters.models import Cluster
from adoptui.jobs.leases import Job


class BatchState(models.TextChoices):
    AWAITING_APPROVAL = "awaiting_approval"
    RUNNING = "running"
    PAUSED = "paused"
    DONE = "done"


class Verb(models.TextChoices):
    APPROVE = "approve"
    REJECT = "reject"
    CANCEL = "cancel"
    RETRY = "retry"
    RELEASE = "release"
    PLAN_PROMOTION = "plan_promotion"
    PROMOTE = "promote"
    DEMOTE = "demote"


class Batch(Job):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="+")  # active adoptions protect it
    source = models.TextField()  # in words: a selection, a filter or a file
    namespace = models.TextField(blank=True)  # as it was typed, so perhaps a template
    mechanism = models.CharField(max_length=32, blank=True)
    delivery = models.CharField(max_length=16, choices=DeliveryName, default=DEFAULT_DELIVERY)
    max_in_flight = models.PositiveIntegerField()
    pause_after_failures = models.PositiveIntegerField()

    state = models.CharField(max_length=24, choices=BatchState, default=BatchState.RUNNING)
    diagnosis = models.JSONField(null=True)  # why it is paused, or cannot go on for now
    counted_from = models.PositiveIntegerField(default=0)  # failures before this position are forgiven
    resumed_at = models.DateTimeField(null=True)  # and so are failed proofs before this time
    total = models.PositiveIntegerField()
    skipped_count = models.PositiveIntegerField()

    requested_by = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"batch {self.pk}"

    @property
    def adoptions(self) -> QuerySet[Adoption]:
        return Adoption.objects.filter(batch_id=self.pk).order_by()

    @property
    def unsent(self) -> QuerySet[Adoption]:
        """They have no job of their own: the batch gives each its turn."""
        return self.adoptions.filter(state=State.QUEUED, due_at=None)

    @property
    def pending_items(self) -> QuerySet["OperationItem"]:
        unfinished = self.operations.filter(finished_at=None)
        return OperationItem.objects.filter(operation__in=unfinished, state=ItemState.PENDING)

    @property
    def about_to_be_promoted(self) -> QuerySet[Any, uuid.UUID]:
        """The ids of the adoptions whose promotion waits for its turn."""
        waiting = self.pending_items.filter(operation__action__in=[Verb.PROMOTE, Verb.APPROVE])
        return waiting.values_list("adoption", flat=True)

    @property
    def held_back(self) -> QuerySet[Adoption]:
        """Those that a pause keeps from being sent, or from being promoted."""
        return self.adoptions.filter(Q(state=State.QUEUED, due_at=None) | Q(pk__in=self.about_to_be_promoted))

    @property
    def is_paced(self) -> bool:
        """Through Git, the commits set the pace."""
        return get_delivery(self.delivery).is_direct

    @property
    def other_delivery(self) -> str:
        return get_delivery(self.delivery).alternative

    @property
    def last_action(self) -> "Operation | None":
        return self.operations.exclude(action=Verb.PLAN_PROMOTION).first()

    @cached_property
    def counts(self) -> dict[str, int]:
        """Has every state."""
        return dict.fromkeys(State.values, 0) | dict(
            self.adoptions.values_list("state").annotate(Count("state"))
        )


class SkippedItem(models.Model):
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="skipped")
    resource = models.BigIntegerField(null=True)  # as it was asked for, so it may not exist
    row = models.PositiveIntegerField(null=True)  # of an imported file
    type = models.CharField(max_length=96, blank=True)
    name = models.TextField(blank=True)
    errors = models.JSONField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class Operation(models.Model):
    """One action on a whole batch, and how it came out."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="operations")
    action = models.CharField(max_length=16, choices=Verb)
    requested_by = models.CharField(max_length=150)
    request_id = models.CharField(max_length=32)
    total = models.PositiveIntegerField(default=0)  # the adoptions that it concerns
    acknowledged = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action} of batch {self.batch_id}"

    @property
    def left(self) -> QuerySet["OperationItem"]:
        return with_names(self.items.filter(state=ItemState.LEFT))

    @cached_property
    def counts(self) -> dict[str, int]:
        stored = dict(self.items.order_by().values_list("state").annotate(Count("state")))
        pending, left = stored.get(ItemState.PENDING, 0), stored.get(ItemState.LEFT, 0)
        return {"done": self.total - pending - left, "pending": pending, "left": left}


class ItemState(models.TextChoices):
    PENDING = "pending"
    DONE = "done"
    LEFT = "left"


class OperationItem(models.Model):
    """An adoption that an operation left, or does in the background. What it did at once has no row."""

    operation = models.ForeignKey(Operation, models.CASCADE, related_name="items", db_index=False)
    adoption = models.ForeignKey(Adoption, models.CASCADE, related_name="+")
    state = models.CharField(max_length=8, choices=ItemState, default=ItemState.PENDING)
    errors = models.JSONField(default=list)

    # The adoption's own promotion plan.
    digest = models.CharField(max_length=64, blank=True)
    changes = models.JSONField(default=list)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["operation", "state"])]

    def __str__(self) -> str:
        return f"{self.adoption_id} in {self.operation}"


def with_names(items: QuerySet[OperationItem]) -> QuerySet[OperationItem]:
    return items.annotate(name=F("adoption__resource__name"), type=F("adoption__resource__type"))
