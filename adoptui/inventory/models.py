import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.audit.registration import Registered
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, get_type
from adoptui.jobs.leases import Job

UNADOPTED = "unadopted"
GONE = "gone"
DEFAULT_SCAN_INTERVAL_HOURS = 6
MAX_TAG_KEY_LENGTH = 128  # in AWS
SCANS_LOOKED_AT = 20
HELD_STATES = ("adopted", "degraded")  # in which our own CR is the owner
SCHEDULER = Actor.system("scheduler").name


class Account(Registered):
    account_id = models.CharField(max_length=12)
    partition = models.CharField(max_length=32)
    regions = models.JSONField()
    profile = models.TextField(blank=True)
    role_arn = models.TextField(blank=True)
    external_id = models.TextField(blank=True)

    scan_interval_hours = models.PositiveSmallIntegerField(default=DEFAULT_SCAN_INTERVAL_HOURS)  # 0 for never
    full_scan_ended_at = models.DateTimeField(null=True)
    scheduled_scan_ended_at = models.DateTimeField(null=True)  # of the last that was cancelled, or not full

    audited_fields = (
        "account_id",
        "regions",
        "profile",
        "role_arn",
        "external_id_digest",
        "scan_interval_hours",
    )

    @property
    def next_scan_at(self) -> datetime | None:
        """None while the schedule is off, and until somebody has asked for a full scan."""
        if not (self.scan_interval_hours and self.full_scan_ended_at):
            return None
        last = max(self.full_scan_ended_at, self.scheduled_scan_ended_at or self.full_scan_ended_at)
        return last + timedelta(hours=self.scan_interval_hours)

    @property
    def is_scan_due(self) -> bool:
        return self.next_scan_at is not None and self.next_scan_at <= timezone.now()

    @property
    def credentials(self) -> aws.Credentials:
        return aws.Credentials(self.profile, self.role_arn, self.external_id)

    @property
    def external_id_digest(self) -> str:
        """Shows in the audit log that the external ID changed, but not what it is."""
        return self.external_id and salted_hmac("external-id", self.external_id).hexdigest()[:8]


class OwnerKind(models.TextChoices):
    CLUSTER = "cluster", "A custom resource"
    CLOUDFORMATION = "cloudformation", "CloudFormation"
    TERRAFORM = "terraform", "Terraform"
    CONTROLLER = "controller", "A controller in a cluster"  # such as Karpenter, which made the resource

    @property
    def bit(self) -> int:
        """In `Resource.owner_kinds`. It is stored, so a new kind goes last."""
        return 1 << list(OwnerKind).index(self)

    @classmethod
    def masks_with(cls, kind: "OwnerKind") -> list[int]:
        """An index can look for each value in a list, but not for a bit."""
        return [mask for mask in range(1 << len(cls)) if mask & kind.bit]


STACK_KINDS = (OwnerKind.CLOUDFORMATION, OwnerKind.TERRAFORM)


class Triage(models.TextChoices):
    LEFT = "left", "Left to do"
    WILL_NOT_ADOPT = "will_not_adopt", "Will not adopt"


def _covering(first: str) -> models.Index:
    """Has every column that a list filters or sorts by, so that picking a page never reads the table."""
    listed = ("name", "id", "state", "type", "region", "account", "aws_owned", "triage", "owner_kinds")
    return models.Index(fields=list(dict.fromkeys([first, *listed])), name=f"resource_by_{first}")


class Resource(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="resources", db_index=False)
    region = models.CharField(max_length=32)
    type = models.CharField(max_length=96)
    fingerprint = models.CharField(max_length=64)
    identity = models.JSONField()
    arn = models.TextField()
    former_arns = models.JSONField(null=True)  # from before it was deleted and created again
    name = models.TextField()
    details = models.JSONField(default=dict)
    tags = models.JSONField(default=dict)
    search_text = models.TextField()
    aws_owned = models.BooleanField(default=False)  # made by AWS, such as a default VPC
    part_of = models.CharField(max_length=64, blank=True, default="")  # the fingerprint of the parent
    will_not_adopt = models.TextField(blank=True, default="")  # the reason; scans never write it
    marked_by = models.CharField(max_length=150, blank=True, default="")
    marked_at = models.DateTimeField(null=True)

    appeared_at = models.DateTimeField(default=timezone.now)
    gone_at = models.DateTimeField(null=True)

    # Copied from the layers above by `holders`, so that the inventory filters and counts without a join.
    adoption_id = models.UUIDField(null=True)
    state = models.CharField(max_length=24, default=UNADOPTED)  # the adoption's, or else UNADOPTED or GONE
    adoption_covers_parts = models.BooleanField(default=False)
    owner_kinds = models.PositiveSmallIntegerField(default=0)  # a sum of OwnerKind.bit, without our own CR
    stacks = models.TextField(default="[]")  # JSON, sorted pairs of kind and name; text, to be grouped by
    owner_covers_parts = models.BooleanField(default=False)

    triage = models.CharField(max_length=16, choices=Triage, blank=True, default=Triage.LEFT)  # see `triage`

    class Meta:
        ordering = ["name", "id"]
        constraints = [
            models.UniqueConstraint(fields=["fingerprint", "account", "type"], name="one_row_per_resource"),
        ]
        indexes = [
            models.Index(fields=["part_of"]),
            models.Index(fields=["arn"]),
            models.Index(fields=["account", "type", "region"]),
            _covering("name"),
            _covering("type"),
            _covering("region"),
            _covering("state"),
            _covering("account"),
            _covering("owner_kinds"),
            _covering("triage"),
            # Narrow, for counting.
            models.Index(
                fields=["type", "state", "triage", "owner_kinds", "aws_owned"], name="resource_counts"
            ),
            models.Index(fields=["stacks", "account", "triage", "state"], name="resource_stack_counts"),
        ]

    def __str__(self) -> str:
        return f"{self.type} {self.name}"

    @property
    def rtype(self) -> ResourceType:
        return get_type(self.type)

    @property
    def identifier(self) -> str:
        return str(self.identity[self.rtype.identifier_key])

    @property
    def additional_keys(self) -> dict[str, str]:
        return {key: self.identity[key] for key in self.rtype.additional_keys if key in self.identity}

    def as_aws(self) -> AwsResource:
        return AwsResource(
            type=self.type,
            account_id=self.account.account_id,
            region=self.region,
            arn=self.arn,
            name=self.name,
            identity=self.identity,
            details=self.details,
            tags=self.tags,
            aws_owned=self.aws_owned,
        )

    def scans_that_listed_it(self) -> Iterator["Scan"]:
        """The newest first. The row cannot tell, since a scan does not write one that is unchanged."""
        scans = self.account.scans.filter(state__in=READ_STATES, finished_at__gt=self.appeared_at)
        return (scan for scan in scans[:SCANS_LOOKED_AT] if not self.gone_at and scan.has_listed(self))

    def last_listed_at(self) -> datetime | None:
        return next((scan.started_at for scan in self.scans_that_listed_it()), None)

    def parts(self) -> models.QuerySet["Resource"]:
        """What only Crossplane has kinds for, and ACK adopts with this resource."""
        return Resource.objects.filter(account=self.account_id, part_of=self.fingerprint).exclude(state=GONE)

    def parent(self) -> "Resource | None":
        if not self.part_of:
            return None
        return Resource.objects.filter(account=self.account_id, fingerprint=self.part_of).first()


class Tag(models.Model):
    """`Resource.tags` again, in a form that an index can search."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="tag_rows", db_index=False)
    key = models.TextField()
    value = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["key", "value", "resource"]),
            models.Index(fields=["resource", "key", "value"]),
        ]

    def __str__(self) -> str:
        return f"{self.key}={self.value}"

    @classmethod
    def like(cls, typed: str) -> models.QuerySet["Tag"]:
        """By KEY=VALUE, or by KEY alone. Both can contain "=", so each reading counts."""
        readings = models.Q(key=typed)
        for equals in re.finditer("=", typed[: MAX_TAG_KEY_LENGTH + 1]):
            readings |= models.Q(key=typed[: equals.start()], value=typed[equals.end() :])
        return cls.objects.filter(readings)


class ScanState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    PARTIAL = "partial"
    FAILED = "failed"
    CANCELLED = "cancelled"


READ_STATES = (ScanState.DONE, ScanState.PARTIAL)  # of scans that read AWS to the end


class ConfigurationScope(models.TextChoices):
    """Whose settings a scan reads."""

    ALL = "all", "Of every resource"
    ADOPTED = "adopted", "Of adopted resources only"


class Scan(Job):
    account = models.ForeignKey(Account, models.CASCADE, related_name="scans")
    regions = models.JSONField()
    types = models.JSONField()  # empty for every type
    configuration = models.CharField(max_length=8, choices=ConfigurationScope, default=ConfigurationScope.ALL)
    state = models.CharField(max_length=16, choices=ScanState, default=ScanState.QUEUED)
    errors = models.JSONField(default=list)
    # {code, region, types}: what AWS does not offer, which is no error.
    skipped = models.JSONField(default=list)
    # {type, region, field, action, code, message, count}: settings that could not be read.
    unread = models.JSONField(default=list)
    # {type, region}: steps outside the scan's scope, which only check what is adopted there.
    adopted_only = models.JSONField(default=list)

    # A step is one type in one region.
    steps_total = models.PositiveIntegerField(default=0)
    steps_done = models.PositiveIntegerField(default=0)
    found = models.PositiveIntegerField(default=0)
    appeared = models.PositiveIntegerField(default=0)
    disappeared = models.PositiveIntegerField(default=0)
    settings_total = models.PositiveIntegerField(default=0)  # resources whose settings are to be read
    settings_done = models.PositiveIntegerField(default=0)

    requested_by = models.CharField(max_length=150)
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"scan {self.pk} of {self.account}"

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def is_scheduled(self) -> bool:
        return self.requested_by == SCHEDULER

    @property
    def has_every_region(self) -> bool:
        return set(self.regions) >= set(self.account.regions)

    @property
    def is_full(self) -> bool:
        return not self.types and self.has_every_region

    @property
    def has_looked_for_gone(self) -> bool:
        return self.state in READ_STATES or self.disappeared > 0

    def has_listed(self, row: Resource) -> bool:
        """Of a scan that read AWS to the end: whether it would have noticed that the resource is gone."""
        region = GLOBAL if row.rtype.scope == "global" else row.region
        is_of_type = row.type in self.types if self.types else not row.rtype.on_request
        is_in_scope = is_of_type and region in (GLOBAL, *self.regions)
        is_extra = row.adoption_id is not None and {"type": row.type, "region": region} in self.adopted_only
        failed = {(error["type"], error["region"]) for error in self.errors}
        failed |= {(name, entry["region"]) for entry in self.skipped for name in entry["types"]}
        return (is_in_scope or is_extra) and not {(row.type, region), ("", "")} & failed


class ChangeKind(models.TextChoices):
    APPEARED = "appeared"
    DISAPPEARED = "disappeared"


class ScanChange(models.Model):
    """Kept apart from the resource, so that a scan's changes stay listed whatever later scans find."""

    scan = models.ForeignKey(Scan, models.CASCADE, related_name="changes", db_index=False)
    resource = models.ForeignKey(Resource, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16, choices=ChangeKind)

    class Meta:
        indexes = [models.Index(fields=["scan", "kind", "resource"])]

    def __str__(self) -> str:
        return f"{self.resource} {self.kind} in {self.scan}"
