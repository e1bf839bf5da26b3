import uuid
from functools import cached_property, reduce
from operator import or_
from typing import Any

from django.db import models
from django.db.models import Q

from adoptui.adoptions.states import (
    ENDED,
    STEPS,
    TRACKED,
    Action,
    ExportHold,
    Mode,
    PendingOperation,
    Presence,
    State,
    Step,
)
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Resource
from adoptui.jobs.leases import Job
from adoptui.kube import KubeClient
from adoptui.mechanisms import ADOPTION_LABEL, ApiKind, KubeObject, Mechanism, Observation, get_mechanism
from adoptui.mechanisms.control import Control, control_for
from adoptui.mechanisms.kinds import labels_of


class DeliveryName(models.TextChoices):
    APPLY = "apply"
    GITOPS = "gitops"


DEFAULT_DELIVERY = DeliveryName.APPLY
AWAITS_APPROVAL = Q(state=State.AWAITING_APPROVAL) | Q(pending_step=Step.APPROVAL)
DETACHED = Q(state=State.CANCELLED, attached_at__isnull=False)  # its CR and its file are the team's again
_IS_VALID_STEP = reduce(or_, (Q(pending_action=action, pending_step__in=s) for action, s in STEPS.items()))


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
    delivery = models.CharField(max_length=16, choices=DeliveryName, default=DEFAULT_DELIVERY)
    presence = models.CharField(max_length=8, choices=Presence, default=Presence.ABSENT)
    export_hold = models.CharField(max_length=8, choices=ExportHold, blank=True)
    diagnosis = models.JSONField(null=True)
    unintended_resource = models.TextField(blank=True)  # tells what a controller created instead of adopting
    changed_by_handover = models.TextField(blank=True)  # the settings, until put back or accepted
    drifted = models.BooleanField(default=False)
    unprotected = models.BooleanField(default=False)  # deleting its CR would delete the AWS resource
    lacks_guards = models.BooleanField(default=False)  # it was attached without them, so that is no alarm
    plain = models.JSONField(default=list)  # the names of values that an operator has said are no secrets
    git_status = models.JSONField(null=True)  # a diagnosis, of the pull request that it waits for

    # Together they are `pending`. The first three are columns so that lists can filter by them.
    pending_action = models.CharField(max_length=16, choices=Action, blank=True)
    pending_step = models.CharField(max_length=16, choices=Step, blank=True)
    pending_by = models.CharField(max_length=150, blank=True)
    pending_details = models.JSONField(default=dict)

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
    attached_at = models.DateTimeField(null=True)  # set if its CR was there first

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
            models.CheckConstraint(
                condition=Q(
                    state__in=State.values,
                    mode__in=Mode.values,
                    delivery__in=DeliveryName.values,
                    presence__in=Presence.values,
                ),
                name="adoption_values_are_known",
            ),
            models.CheckConstraint(
                condition=Q(pending_action="", pending_step="") | (_IS_VALID_STEP & Q(state__in=TRACKED)),
                name="pending_step_fits_action_and_state",
            ),
            models.CheckConstraint(
                condition=~Q(presence=Presence.STALE) | Q(state=State.QUEUED),
                name="only_a_retry_has_a_stale_cr",
            ),
            models.CheckConstraint(
                condition=Q(export_hold="")
                | Q(export_hold__in=ExportHold.values, delivery=DeliveryName.GITOPS),
                name="only_git_has_export_holds",
            ),
        ]
        indexes = [
            models.Index(fields=["fingerprint"]),
            # With the last two, an action lists a large batch without reading its rows.
            models.Index(fields=["batch_id", "state", "batch_position", "pending_step", "id"]),
            models.Index(fields=["batch_id", "pending_step"]),
            models.Index(fields=["batch_id", "due_at"]),
            models.Index(fields=["pending_step"]),
            models.Index(fields=["drifted"]),
            models.Index(fields=["unprotected"]),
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
    def control(self) -> Control:
        return control_for(self.adapter, self.resource.as_aws(), self.manifest, self.plain)

    @property
    def pending(self) -> PendingOperation | None:
        if not self.pending_action:
            return None
        columns = {"action": self.pending_action, "step": self.pending_step, "requested_by": self.pending_by}
        return PendingOperation.model_validate(self.pending_details | columns)

    @property
    def awaits_approval(self) -> bool:
        return self.state == State.AWAITING_APPROVAL or self.pending_step == Step.APPROVAL

    @property
    def is_under_way(self) -> bool:
        """Whether a pending operation is past its approval."""
        return self.pending_step not in ("", Step.APPROVAL)

    @property
    def applier(self) -> str:
        """The GitOps tool whose labels were last seen on one of its CRs, or nothing."""
        return next((seen.applied_by for cr in self.crs if (seen := cr.observation) and seen.applied_by), "")

    @property
    def is_foreign(self) -> bool:
        return self.crs[-1].is_foreign

    @property
    def is_behind_its_cr(self) -> bool:
        """Whether the CR manages, and adoptui knows of no promotion."""
        seen = self.crs[-1].observation
        return self.mode == Mode.OBSERVE and not self.pending_action and seen is not None and seen.may_write

    @property
    def is_detached(self) -> bool:
        return self.state == State.CANCELLED and self.attached_at is not None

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
    file = models.TextField(blank=True)  # its path in the cluster's folder
    is_foreign = models.BooleanField(default=False)  # Git applies it from a manifest that the team wrote
    is_labelled = models.BooleanField(default=True)  # else only a watch on its whole kind sees it

    uid = models.CharField(max_length=64, blank=True)  # of the last object seen, even if that is gone
    resource_version = models.CharField(max_length=64, blank=True)
    observed = models.JSONField(null=True)  # an Observation, while the object exists
    lost = models.BooleanField(default=False)  # it existed, and no longer does
    answered_at = models.DateTimeField(null=True)  # when its controller first wrote a condition
    settled_generation = models.PositiveIntegerField(default=0)  # when that first reported success
    is_removal_asked = models.BooleanField(default=False)  # Git was to prune it for a promotion

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["cluster", "group", "plural", "namespace", "name"],
                condition=Q(active=True),
                name="one_adoption_per_custom_resource",
            ),
        ]
        indexes = [
            models.Index(fields=["active", "cluster", "group", "kind", "plural", "version", "is_labelled"]),
            models.Index(fields=["cluster", "file"]),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}/{self.name}" if self.namespace else f"{self.kind} {self.name}"

    @property
    def api_kind(self) -> ApiKind:
        return ApiKind(self.group, self.kind, self.plural, bool(self.namespace), self.version)

    @property
    def observation(self) -> Observation | None:
        return None if self.observed is None else Observation(**self.observed)

    @property
    def client(self) -> KubeClient:
        return self.adoption.cluster.client

    def fetch(self) -> KubeObject | None:
        """The live object, if it exists and is ours."""
        obj = self.client.get(self.api_kind, self.namespace, self.name)
        return obj if obj and self.is_same_object(obj) else None

    def is_same_object(self, obj: KubeObject) -> bool:
        """Whether the object found under this kind and name is ours. Its label may have been removed."""
        return self.is_foreign or self.labels_us(obj) or obj["metadata"]["uid"] == self.uid

    def labels_us(self, obj: KubeObject) -> bool:
        return labels_of(obj).get(ADOPTION_LABEL) == str(self.adoption_id)
