from typing import Any

from django.db import models

from adoptui.inventory.models import Account
from adoptui.jobs.leases import Job
from adoptui.owners.models import TerraformState
from adoptui.permissions.iam import reading_one_object


class StateBackend(Job):
    """The S3 object in which a state is followed."""

    state = models.OneToOneField(TerraformState, models.CASCADE, related_name="backend")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+")  # whose credentials read it
    region = models.CharField(max_length=32)
    bucket = models.CharField(max_length=63)
    key = models.TextField()
    etag = models.TextField(blank=True)  # of the object that was last read
    checked_at = models.DateTimeField()  # when a check last succeeded
    error = models.TextField(blank=True)  # of the latest check
    added_by = models.CharField(max_length=150)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"s3://{self.bucket}/{self.key}"

    @property
    def iam_statement(self) -> dict[str, Any]:
        return reading_one_object(self.account.partition, self.bucket, self.key)


class History(models.Model):
    """The progress of some accounts up to yesterday. Only a cache: it is rebuilt from the audit log."""

    accounts = models.CharField(max_length=64, unique=True)  # a digest of their ids
    built_on = models.DateField()
    events = models.PositiveBigIntegerField()  # how many the audit log had from before that day
    days = models.JSONField()  # [date, left, observed, managed], for each day on which a count changed

    def __str__(self) -> str:
        return f"progress until {self.built_on}"
