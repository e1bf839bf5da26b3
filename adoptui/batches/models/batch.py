import uuid
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Count, F, Q, QuerySet

from adoptui.adoptions.delivery import get_delivery
from adoptui.adoptions.models import DEFAULT_DELIVERY, Adoption, DeliveryName
from adoptui.adoptions.states import Action, Mode, State
from adoptui.audit.actors import Actor
from adoptui.batches.models.fields import ProblemsField
from adoptui.batches.models.plan import BatchPlan
from adoptui.batches.naming import name_of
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
    # These are operations only in a large batch.
    SWITCH = "switch", "Switch the delivery"
    MARK_PLAIN = "mark_plain", "Mark values"


# For the actions that take time once they are asked for: what is under way, and what has then been achieved.
GOALS: dict[str, tuple[Q, Q]] = {
    Verb.RETRY: (Q(adoption__state__in=[State.QUEUED, State.WAITING]), Q(adoption__adopted_at__isnull=False)),
    Verb.RELEASE: (Q(adoption__state=State.RELEASING), Q(adoption__state=State.RELEASED)),
    Verb.PROMOTE: (Q(adoption__pending_action=Action.PROMOTE), Q(adoption__mode=Mode.MANAGE)),
    Verb.DEMOTE: (Q(adoption__pending_action=Action.DEMOTE), Q(adoption__mode=Mode.OBSERVE)),
}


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
    plan = models.OneToOneField(
        BatchPlan, models.PROTECT, null=True, related_name="+"
    )  # until it is accepted
    errors = ProblemsField(default=list)  # why it was not accepted, or not in full

    requested_by = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"batch {self.pk}"

    @property
    def name(self) -> str:
        return name_of(self.source)

    @property
    def is_taking_steps(self) -> bool:
        """While it is being accepted, or an action has yet to reach some adoptions. It does nothing else."""
        return self.plan_id is not None or self.items_in(ItemState.UNREACHED).exists()

    @property
    def adoptions(self) -> QuerySet[Adoption]:
        return Adoption.objects.filter(batch_id=self.pk).order_by()

    @property
    def unsent(self) -> QuerySet[Adoption]:
        """They have no job of their own: the batch gives each its turn."""
        return self.adoptions.filter(state=State.QUEUED, due_at=None)

    def items_in(self, *states: "ItemState") -> QuerySet["OperationItem"]:
        """Of its unfinished operations."""
        unfinished = self.operations.filter(finished_at=None)
        return OperationItem.objects.filter(operation__in=unfinished, state__in=states)

    @property
    def about_to_be_promoted(self) -> QuerySet[Any, uuid.UUID]:
        """The ids of the adoptions whose promotion waits for its turn."""
        waiting = self.items_in(ItemState.PENDING).filter(operation__action__in=[Verb.PROMOTE, Verb.APPROVE])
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
    def promotion_plan(self) -> "Operation | None":
        return self.operations.filter(action=Verb.PLAN_PROMOTION).first()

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
    arguments = models.JSONField(default=dict)  # the rest of the request
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.action} of batch {self.batch_id}"

    @property
    def left(self) -> QuerySet["OperationItem"]:
        return with_names(self.items.filter(state=ItemState.LEFT))

    @property
    def unreached(self) -> QuerySet["OperationItem"]:
        return self.items.filter(state=ItemState.UNREACHED)

    @property
    def actor(self) -> Actor:
        return Actor(self.requested_by, self.request_id)

    @cached_property
    def counts(self) -> dict[str, int]:
        """By how far the request has come. Older operations have no items for what they did at once."""
        stored = dict(self.items.order_by().values_list("state").annotate(Count("state")))
        pending, left = sum(stored.get(state, 0) for state in OPEN), stored.get(ItemState.LEFT, 0)
        return {"done": self.total - pending - left, "pending": pending, "left": left}

    @cached_property
    def outcomes(self) -> dict[str, int]:
        """The same, where only what has been achieved is `done`."""
        unachieved = {"under_way": 0, "fell_short": 0}
        if self.action in GOALS:
            under_way, achieved = GOALS[self.action]
            unachieved = self.items.filter(state=ItemState.DONE).aggregate(
                under_way=Count("pk", filter=under_way), fell_short=Count("pk", filter=~under_way & ~achieved)
            )
        return self.counts | unachieved | {"done": self.counts["done"] - sum(unachieved.values())}


class ItemState(models.TextChoices):
    UNREACHED = "unreached"
    PENDING = "pending"  # the rest reads AWS and the cluster, and so waits for its turn
    DONE = "done"
    LEFT = "left"


OPEN = (ItemState.UNREACHED, ItemState.PENDING)


class OperationItem(models.Model):
    """An adoption that an operation concerns."""

    operation = models.ForeignKey(Operation, models.CASCADE, related_name="items", db_index=False)
    # PostgreSQL would check a constraint by locking each adoption, at a commit that holds the batch's lock.
    adoption = models.ForeignKey(Adoption, models.CASCADE, related_name="+", db_constraint=False)
    state = models.CharField(max_length=16, choices=ItemState, default=ItemState.PENDING)
    errors = models.JSONField(default=list)

    # The adoption's own promotion plan.
    digest = models.CharField(max_length=64, blank=True)
    changes = models.JSONField(default=list)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["operation", "state", "id"])]

    def __str__(self) -> str:
        return f"{self.adoption_id} in {self.operation}"


def with_names(items: QuerySet[OperationItem]) -> QuerySet[OperationItem]:
    return items.annotate(name=F("adoption__resource__name"), type=F("adoption__resource__type"))
