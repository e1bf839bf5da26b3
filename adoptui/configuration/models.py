from dataclasses import asdict
from typing import Any

from django.db import models
from django.db.models import Q

from adoptui.catalog.configuration import Configuration, Unread
from adoptui.inventory.models import Resource


class HoldsSettings(models.Model):
    settings = models.JSONField(default=dict)
    unread = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def configuration(self) -> Configuration:
        return Configuration(self.settings, tuple(Unread(**gap) for gap in self.unread))

    @staticmethod
    def columns_of(configuration: Configuration) -> dict[str, Any]:
        return {"settings": configuration.settings, "unread": [asdict(gap) for gap in configuration.unread]}


class Snapshot(HoldsSettings):
    """A resource's settings, from the first read that gave them until one gave others."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="snapshots")
    digest = models.CharField(max_length=64)
    read_at = models.DateTimeField()
    confirmed_at = models.DateTimeField()  # by a read of this resource alone, since scans leave it unwritten
    superseded_at = models.DateTimeField(null=True)
    is_evidence = models.BooleanField(default=False)  # then it is kept for good

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["resource"], condition=Q(superseded_at=None), name="one_current_snapshot"
            )
        ]
        indexes = [
            models.Index(fields=["superseded_at"], condition=~Q(superseded_at=None), name="superseded")
        ]

    def __str__(self) -> str:
        return f"settings of resource {self.resource_id} at {self.read_at}"


class Relation(models.Model):
    """A setting that names another resource. That is looked up when asked for, as it may be scanned later."""

    resource = models.ForeignKey(Resource, models.CASCADE, related_name="relations")
    field = models.TextField()
    value = models.TextField()  # the ARN, ID or name, as it stands there
    # The other resource has one of these.
    arn = models.TextField(blank=True)
    fingerprint = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["field", "value"]
        indexes = [models.Index(fields=["arn"]), models.Index(fields=["fingerprint"])]

    def __str__(self) -> str:
        return f"{self.field}: {self.value}"
