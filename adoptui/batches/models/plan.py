"""What a batch would create, skip and leave behind."""

import uuid
from collections import Counter
from functools import cached_property

from django.db import models
from django.db.models import QuerySet

from adoptui.audit.actors import Actor
from adoptui.batches.models.fields import ProblemsField, problem_from
from adoptui.batches.request import BatchRequest
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.core.rows import save_fields
from adoptui.inventory.models import Resource
from adoptui.jobs.leases import Job
from adoptui.mechanisms import ADOPTION_LABEL, KubeObject, Mechanism, get_mechanism
from adoptui.mechanisms.kinds import labels_of


class BatchPlan(Job):
    """Its job works it out if it is large, and deletes it once it has expired."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    requested_by = models.CharField(max_length=150, db_index=True)
    request_id = models.CharField(max_length=32)
    stated = models.JSONField()  # a BatchRequest
    source = models.TextField()  # as a batch's
    form_key = models.CharField(max_length=64, blank=True)  # by which a page finds it again
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField()

    is_large = models.BooleanField(default=False)
    size = models.PositiveIntegerField(default=0)  # grows by the related resources that are included
    item_count = models.PositiveIntegerField(default=0)
    skipped_count = models.PositiveIntegerField(default=0)

    ready_at = models.DateTimeField(null=True)
    errors = ProblemsField(default=list)  # with any, the batch cannot start
    counted_warnings = models.JSONField(default=list)
    digest = models.CharField(max_length=64, blank=True)

    # Once a batch is being made of it. That deletes each entry that it takes.
    reviewed_digest = models.TextField(blank=True)
    taken = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-created_at", "id"]
        verbose_name = "plan"

    def __str__(self) -> str:
        return f"plan {self.pk}"

    @cached_property
    def request(self) -> BatchRequest:
        return BatchRequest(**self.stated)

    @property
    def actor(self) -> Actor:
        return Actor(self.requested_by, self.request_id)

    @cached_property
    def cluster(self) -> Cluster | None:
        return Cluster.objects.filter(name=self.request.cluster).first()

    @property
    def is_ready(self) -> bool:
        return self.ready_at is not None

    @property
    def checked(self) -> int:
        return self.item_count + self.skipped_count

    @property
    def warnings(self) -> Counter[Problem]:
        return Counter({problem_from(warning): warning["count"] for warning in self.counted_warnings})

    @property
    def items(self) -> QuerySet["PlanEntry"]:
        return self.entries.filter(outcome=PlanEntry.ITEM)

    @property
    def skipped(self) -> QuerySet["PlanEntry"]:
        return self.entries.filter(outcome=PlanEntry.SKIPPED)

    def forget_skipped(self) -> None:
        self.skipped.delete()
        save_fields(self, size=self.item_count, skipped_count=0)

    @property
    def rows(self) -> QuerySet["PlanEntry"]:
        """Those of an imported file."""
        return self.entries.filter(row__gt=0)

    @property
    def related(self) -> QuerySet["PlanLink"]:
        return self.links.filter(group=LinkGroup.RELATED)

    @property
    def dependencies(self) -> QuerySet["PlanLink"]:
        return self.links.filter(group=LinkGroup.DEPENDENCY)

    @property
    def stays_behind(self) -> QuerySet["PlanLink"]:
        return self.links.filter(group=LinkGroup.STAYS_BEHIND)


class PlanSelection(models.Model):
    """What a large plan's job starts from. Apart, since SQLite writes a whole row for any change to it."""

    plan = models.OneToOneField(BatchPlan, models.CASCADE, primary_key=True, related_name="selection")
    choices = models.JSONField()

    def __str__(self) -> str:
        return f"selection of plan {self.plan_id}"


def _loose_resource() -> "models.ForeignKey[Resource | None, Resource | None]":
    """As it was asked for, so it may not exist."""
    return models.ForeignKey(
        Resource, models.DO_NOTHING, null=True, related_name="+", db_constraint=False, db_index=False
    )


class PlanEntry(models.Model):
    """A resource that would be adopted, or is skipped."""

    ITEM, SKIPPED = "item", "skipped"

    plan = models.ForeignKey(BatchPlan, models.CASCADE, related_name="entries", db_index=False)
    outcome = models.CharField(max_length=8)
    resource = _loose_resource()
    type = models.CharField(max_length=96, blank=True)
    name = models.TextField(blank=True)
    errors = ProblemsField(default=list)
    warnings = ProblemsField(default=list)

    # Of an imported file.
    row = models.PositiveIntegerField(default=0)
    stated = models.TextField(blank=True)
    corrections = ProblemsField(default=list)

    # Of an item.
    adoption_id = models.UUIDField(null=True)
    mechanism = models.CharField(max_length=32, blank=True)
    scope = models.CharField(max_length=16, blank=True)
    kinds = models.JSONField(default=list)
    destination = models.JSONField(default=dict)
    manifest = models.JSONField(default=dict)

    class Meta:
        ordering = ["row", "id"]
        indexes = [models.Index(fields=["plan", "outcome", "row", "id"])]

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def adapter(self) -> Mechanism:
        return get_mechanism(self.mechanism, self.scope)

    @property
    def all_warnings(self) -> list[Problem]:
        return [*self.corrections, *self.warnings]

    @property
    def reviewed_manifest(self) -> KubeObject:
        """Without the adoption's id, which each planning draws anew."""
        labels = {key: value for key, value in labels_of(self.manifest).items() if key != ADOPTION_LABEL}
        return {**self.manifest, "metadata": {**self.manifest["metadata"], "labels": labels}}


class LinkGroup(models.TextChoices):
    RELATED = "related"  # offered, and not in the batch
    DEPENDENCY = "dependency"  # in the batch
    STAYS_BEHIND = "stays_behind"


class PlanLink(models.Model):
    """A resource that was not chosen, and belongs with one that was."""

    plan = models.ForeignKey(BatchPlan, models.CASCADE, related_name="links", db_index=False)
    group = models.CharField(max_length=16, choices=LinkGroup)
    resource = _loose_resource()
    type = models.CharField(max_length=96, blank=True)
    name = models.TextField()
    relation = models.CharField(max_length=8)
    of = models.BigIntegerField()  # a resource's id
    reason = models.TextField()

    # Of a dependency. See `Dependency`.
    setting = models.TextField(blank=True)
    stays = models.JSONField(null=True)
    is_doubtful = models.BooleanField(default=False)
    can_be_ticked = models.BooleanField(default=False)
    shared_with = models.JSONField(default=list)
    shared_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["plan", "group", "id"])]

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def is_shared(self) -> bool:
        return self.shared_count > 0
