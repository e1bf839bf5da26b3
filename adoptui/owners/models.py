from typing import Any

from django.db import models
from django.utils import timezone

from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Account, OwnerKind, Resource
from adoptui.owners.keys import Pointer


class TerraformState(models.Model):
    name = models.CharField(max_length=63, unique=True)
    lineage = models.CharField(max_length=64)
    serial = models.PositiveBigIntegerField()
    instances = models.PositiveIntegerField()  # of managed AWS resources
    unplaced = models.PositiveIntegerField()  # of those, known only by a name in no known account or region
    other_instances = models.PositiveIntegerField(default=0)  # managed by other providers
    # By block, the addresses that depend on it. Null if the release that read the file did not keep them.
    dependents = models.JSONField(null=True)
    data_blocks = models.JSONField(default=list)  # their names are taken
    place = models.JSONField(default=dict)  # the account and region that were given with the file
    uploaded_by = models.CharField(max_length=150)
    uploaded_at = models.DateTimeField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return f"Terraform state {self.name}"


class Stack(models.Model):
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    region = models.CharField(max_length=32)
    name = models.TextField()
    version = models.TextField()  # changes whenever its resources may have; empty if it must be read again

    def __str__(self) -> str:
        return self.name


class StackReading(models.Model):
    """The last look at the CloudFormation stacks of one account and region."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+")
    region = models.CharField(max_length=32)
    read_at = models.DateTimeField(null=True)  # when it last succeeded
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["account__name", "region"]
        constraints = [models.UniqueConstraint(fields=["account", "region"], name="one_stack_reading")]

    def __str__(self) -> str:
        return f"stacks of {self.account} in {self.region}"


class ClusterReading(models.Model):
    """The last look at all the CRs of one cluster."""

    cluster = models.OneToOneField(Cluster, models.CASCADE, related_name="reading")
    read_at = models.DateTimeField(null=True)  # when it last succeeded
    error = models.TextField(blank=True)
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"CRs of {self.cluster}"


class CurrentClaims(models.Manager["Claim"]):
    def get_queryset(self) -> models.QuerySet["Claim"]:
        return super().get_queryset().filter(let_go_at=None)


class Claim(models.Model):
    """An owner's word that it holds a resource, which the inventory may not have yet."""

    kind = models.CharField(max_length=16, choices=OwnerKind)
    source = models.TextField()  # the name of the one of these three that is set
    cluster = models.ForeignKey(Cluster, models.CASCADE, null=True, related_name="+")
    stack = models.ForeignKey(Stack, models.CASCADE, null=True, related_name="+")
    state = models.ForeignKey(TerraformState, models.CASCADE, null=True, related_name="claims")
    address = models.TextField()  # a CR's kind and name, a logical ID, or a Terraform address

    # The fields of a keys.Pointer.
    family = models.CharField(max_length=96, db_index=True)
    key = models.CharField(max_length=32, db_index=True)
    account_id = models.CharField(max_length=12, null=True)  # noqa: DJ001
    region = models.CharField(max_length=32, null=True)  # noqa: DJ001

    crd = models.TextField(blank=True)
    adoption_label = models.TextField(blank=True)  # of a CR that was copied from one of ours
    is_managing = models.BooleanField(default=False)  # the CR lets its controller write to AWS

    block = models.TextField(blank=True)  # the Terraform address without instance keys
    member = models.PositiveIntegerField(default=0)  # numbers the things that a state's blocks hold
    is_part = models.BooleanField(default=False)  # it holds a rule or setting of what it points to

    # Of stacks and states only.
    owners_type = models.TextField(blank=True)  # such as AWS::SQS::Queue; Terraform's is in `block`
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True)  # of the resource, once found
    let_go_at = models.DateTimeField(null=True)  # when a newer reading lacked the address

    objects = CurrentClaims()
    with_former = models.Manager["Claim"]()

    class Meta:
        indexes = [models.Index(fields=["source", "kind"])]

    def __str__(self) -> str:
        return f"{self.address} in {self.source}"

    @classmethod
    def to(cls, pointer: Pointer, **fields: Any) -> "Claim":
        return cls(**vars(pointer), **fields)

    @property
    def is_placed(self) -> bool:
        return self.account_id is not None and self.region is not None


class Ownership(models.Model):
    """A claim, or an owner's tag in AWS, matched to a row of the inventory."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="ownerships")
    claim = models.ForeignKey(Claim, models.CASCADE, null=True, related_name="ownerships")
    kind = models.CharField(max_length=16, choices=OwnerKind)
    source = models.TextField()
    address = models.TextField()

    class Meta:
        ordering = ["kind", "source", "address"]
        indexes = [
            models.Index(fields=["kind", "source", "resource"]),
            models.Index(fields=["source", "resource"]),
        ]

    def __str__(self) -> str:
        return f"{self.address} in {self.source}"
