import uuid
from dataclasses import asdict
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q

from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.jobs.leases import Job
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject, Mechanism, Observation, get_mechanism
from adoptui.mechanisms.control import Control, control_for
from adoptui.mechanisms.kinds import labels_of


class State(models.TextChoices):
    AWAITING_APPROVAL = "awaiting_approval"
    QUEUED = "queued"
    WAITING = "waiting"
    ADOPTED = "adopted"
    DEGRADED = "degraded"
    FAILED = "failed"
    CANCELLED = "cancelled"
    RELEASING = "releasing"
    RELEASED = "released"


class Mode(models.TextChoices):
    OBSERVE = "observe"
    MANAGE = "manage"


class Delivery(models.TextChoices):
    APPLY = "apply"
    GITOPS = "gitops"


class Action(models.TextChoices):
    PROMOTE = "promote"
    DEMOTE = "demote"
    REFRESH = "refresh"


class Step(models.TextChoices):
    """How far a pending action has come."""

    APPROVAL = "approval"
    OBSERVE = "observe"  # the controller reads AWS again, and may not yet write
    REMOVE = "remove"  # only a new CR wakes ACK through Git, or when there is no spec to change
    HAND_OVER = "hand_over"
    TAKE_BACK = "take_back"


ENDED = (State.CANCELLED, State.RELEASED)
AWAITS_APPROVAL = Q(state=State.AWAITING_APPROVAL) | Q(pending_step=Step.APPROVAL)
NEEDS_ATTENTION = (State.DEGRADED, State.FAILED)


def protect_unless_ended(collector: Any, field: Any, adoptions: Any, using: str) -> None:
    """An account or cluster can be removed with its ended adoptions. Their audit events stay."""
    has_active = adoptions.exclude(state__in=ENDED).exists()
    (models.PROTECT if has_active else models.CASCADE)(collector, field, adoptions, using)


class Adoption(Job):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    resource = models.ForeignKey(Resource, protect_unless_ended, related_name="adoptions")
    fingerprint = models.CharField(max_length=64)  # of AWS account ID, region, type and identity

    cluster = models.ForeignKey(Cluster, protect_unless_ended, related_name="adoptions")
    mechanism = models.CharField(max_length=32)
    scope = models.CharField(max_length=16)
    namespace = models.CharField(max_length=63, blank=True)
    name = models.CharField(max_length=253)
    manifest = models.JSONField()
    destination = models.JSONField(default=dict)  # from which a retry builds the manifest again
    warnings = models.JSONField(default=list)

    state = models.CharField(max_length=24, choices=State, default=State.QUEUED, db_index=True)
    mode = models.CharField(max_length=16, choices=Mode, default=Mode.OBSERVE)
    pending_action = models.CharField(max_length=16, blank=True)
    pending_step = models.CharField(max_length=16, choices=Step, blank=True)
    pending_by = models.CharField(max_length=150, blank=True)
    handover = models.JSONField(default=dict)  # what the pending action must remember; see pending.py
    delivery = models.CharField(max_length=16, choices=Delivery, default=Delivery.APPLY)
    withheld = models.BooleanField(default=False)  # Git is to drop the manifest, so exports leave it out
    diagnosis = models.JSONField(null=True)
    stray = models.TextField(blank=True)  # tells what a controller created instead of adopting
    # Set before a create is sent: a request that times out may still have been carried out.
    may_exist = models.BooleanField(default=False)
    replacing = models.BooleanField(default=False)  # a retry has yet to remove the old CR

    batch_id = models.UUIDField(null=True)  # no foreign key, since batches stand above adoptions
    batch_position = models.PositiveIntegerField(null=True)  # its batch sends the lowest first

    requested_by = models.CharField(max_length=150)
    approved_by = models.CharField(max_length=150, blank=True)
    idempotency_key = models.CharField(max_length=255, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)

    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    state_since = models.DateTimeField(auto_now_add=True)
    applied_at = models.DateTimeField(null=True)
    adopted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["fingerprint"], condition=~Q(state__in=ENDED), name="one_adoption_per_resource"
            ),
            models.UniqueConstraint(
                fields=["requested_by", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_adoption_per_idempotency_key",
            ),
        ]
        indexes = [
            models.Index(fields=["fingerprint"]),
            models.Index(fields=["batch_id", "state", "batch_position"]),
            models.Index(fields=["batch_id", "pending_step"]),
            models.Index(fields=["batch_id", "due_at"]),
            models.Index(fields=["pending_step"]),
        ]

    def __str__(self) -> str:
        return f"{self.resource} as {self.cluster}/{self.qualified_name}"

    @property
    def qualified_name(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def adapter(self) -> Mechanism:
        return get_mechanism(self.mechanism, self.scope)

    @property
    def own_adapter(self) -> Mechanism:
        """For the kind's own CR. Adopting afresh goes by annotation, even after an AdoptedResource."""
        return get_mechanism("ack", "namespaced") if self.adapter.gates else self.adapter

    @property
    def control(self) -> Control:
        return control_for(self.adapter, self.resource.as_aws(), self.manifest)

    @property
    def by_git(self) -> bool:
        return self.delivery == Delivery.GITOPS

    @property
    def awaits_approval(self) -> bool:
        return self.state == State.AWAITING_APPROVAL or self.pending_step == Step.APPROVAL

    @property
    def is_under_way(self) -> bool:
        """Whether a pending action is past its approval."""
        return self.pending_step not in ("", Step.APPROVAL)

    @property
    def offers_observed_state(self) -> bool:
        """Whether the manifest for Git is filled from the live CR's status, and so ages with it."""
        is_filled = self.pending_step in (Step.OBSERVE, Step.HAND_OVER)
        return is_filled and self.by_git and self.mechanism == "crossplane"

    @property
    def diagnosis_code(self) -> str | None:
        return self.diagnosis["code"] if self.diagnosis else None

    @cached_property
    def crs(self) -> list["CustomResource"]:
        """The CR that we create, then any that its controller derives from it."""
        return list(self.custom_resources.all())

    @property
    def conditions(self) -> list[dict[str, str]]:
        return [condition for cr in self.crs if cr.observation for condition in cr.observation.conditions]


class CustomResource(models.Model):
    """One Kubernetes object of an adoption, and what was last seen of it."""

    adoption = models.ForeignKey(Adoption, models.CASCADE, related_name="custom_resources")
    cluster = models.ForeignKey(Cluster, models.CASCADE, related_name="+")
    group = models.CharField(max_length=253)
    version = models.CharField(max_length=63)
    kind = models.CharField(max_length=63)
    plural = models.CharField(max_length=63)
    namespace = models.CharField(max_length=63, blank=True)
    name = models.CharField(max_length=253)
    active = models.BooleanField(default=True)  # false once the adoption has ended

    uid = models.CharField(max_length=64, blank=True)  # of the last object seen, even if that is gone
    resource_version = models.CharField(max_length=64, blank=True)
    observed = models.JSONField(null=True)  # an Observation, while the object exists
    lost = models.BooleanField(default=False)  # it existed, and no longer does
    answered_at = models.DateTimeField(null=True)  # when its controller first wrote a condition

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["cluster", "group", "plural", "namespace", "name"],
                condition=Q(active=True),
                name="one_adoption_per_custom_resource",
            ),
        ]
        indexes = [models.Index(fields=["active", "cluster", "group", "kind", "plural", "version"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"

    @property
    def api_kind(self) -> ApiKind:
        return ApiKind(self.group, self.kind, self.plural, bool(self.namespace), self.version)

    @property
    def observation(self) -> Observation | None:
        return None if self.observed is None else Observation(**self.observed)

    @observation.setter
    def observation(self, observation: Observation | None) -> None:
        self.observed = None if observation is None else asdict(observation)

    def is_same_object(self, obj: KubeObject) -> bool:
        """Whether the object found under this kind and name is ours. Its label may have been removed."""
        return self.labels_us(obj) or obj["metadata"]["uid"] == self.uid

    def labels_us(self, obj: KubeObject) -> bool:
        return labels_of(obj).get(ADOPTION_LABEL) == str(self.adoption_id)
