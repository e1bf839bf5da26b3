import uuid
from functools import cached_property

from django.db import models
from django.db.models import Count, Q

from adoptui.adoptions.models.adoption import Adoption
from adoptui.adoptions.states import Mode
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.jobs.leases import Job


class AttachmentState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Fate(models.TextChoices):
    ATTACHED = "attached"
    UPDATED = "updated"  # its adoption takes on the mode that the CR has
    SKIPPED = "skipped"


class Attachment(Job):
    """A request to turn a cluster's existing CRs into adoptions, and its report."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="attachments")
    requested_by = models.CharField(max_length=150)
    request_id = models.CharField(max_length=64)
    dry_run = models.BooleanField(default=False)
    resources = models.JSONField(null=True)  # ids; at most one of this and `filter` is set
    filter = models.JSONField(null=True)
    preview = models.ForeignKey("self", models.RESTRICT, null=True, related_name="confirmations")

    state = models.CharField(max_length=16, choices=AttachmentState, default=AttachmentState.QUEUED)
    diagnosis = models.JSONField(null=True)
    warnings = models.JSONField(default=list)
    total = models.PositiveIntegerField(null=True)  # its results, once the cluster is read
    tracked = models.PositiveIntegerField(default=0)  # the CRs that adoptui already follows, as they are
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return f"Attachment in {self.cluster}"

    @cached_property
    def counts(self) -> dict[str, int]:
        by_fate = {fate.value: Count("pk", filter=Q(outcome=fate)) for fate in Fate}
        return self.results.aggregate(**by_fate, unprotected=Count("pk", filter=Q(is_unprotected=True)))


class AttachmentResult(models.Model):
    """What became of one CR, or would in a dry run."""

    attachment = models.ForeignKey(Attachment, models.CASCADE, related_name="results")
    uid = models.CharField(max_length=64)
    crd = models.TextField()
    kind = models.CharField(max_length=63)
    namespace = models.CharField(max_length=63, blank=True)
    name = models.CharField(max_length=253)
    mode = models.CharField(max_length=16, choices=Mode)
    applier = models.CharField(max_length=32, blank=True)
    is_unprotected = models.BooleanField()

    outcome = models.CharField(max_length=16, choices=Fate)
    error = models.JSONField(null=True)  # a Problem, if it is skipped
    resource = models.ForeignKey(Resource, models.SET_NULL, null=True, related_name="+")
    adoption = models.ForeignKey(Adoption, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["-outcome", "-is_unprotected", "id"]  # what needs a look comes first
        constraints = [models.UniqueConstraint(fields=["attachment", "uid"], name="one_result_per_cr")]

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"
