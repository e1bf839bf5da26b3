import uuid
from typing import Any
from urllib.parse import urlencode

from django.db import models

from adoptui.access.models import User
from adoptui.batches.request import BatchRequest
from adoptui.inventory.models import Resource
from adoptui.inventory.selection import by_filter
from adoptui.jobs.leases import Job

MAX_NAME_LENGTH = 100
# A rule adopts only what matches, so it has none of a batch's ways to take in more.
DESTINATION = (
    *("cluster", "namespace", "name_template", "mechanism", "scope", "labels", "annotations"),
    *("provider_config", "delivery", "max_in_flight", "pause_after_failures"),
)


class RuleAction(models.TextChoices):
    NOTIFY = "notify", "Notify"
    ADOPT = "adopt", "Adopt, observe-only"


class Rule(Job):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    filter = models.JSONField()  # the inventory's filters, each with a list of values
    action = models.CharField(max_length=8, choices=RuleAction)
    destination = models.JSONField(default=dict)  # those of DESTINATION that were stated
    enabled = models.BooleanField(default=True)
    problem = models.JSONField(null=True)  # why it has stopped, or cannot act for now

    # By key, so that a later user of the same name does not inherit the rule.
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    author_name = models.CharField(max_length=150)
    revision = models.PositiveIntegerField(default=0)  # rises with each change, and with each run that acts
    created_at = models.DateTimeField(auto_now_add=True)
    checked_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return f"rule {self.name}"

    @property
    def state(self) -> str:
        return "active" if self.enabled else "stopped" if self.problem else "paused"

    @property
    def query(self) -> str:
        return urlencode(self.filter, doseq=True)

    @property
    def resources(self) -> models.QuerySet[Resource]:
        """Raises Refused."""
        return by_filter(self.filter, "filter.")

    @property
    def request(self) -> BatchRequest:
        stated: dict[str, Any] = dict(self.destination)
        return BatchRequest(name=stated.pop("name_template", ""), **stated)

    @property
    def triggers(self) -> models.QuerySet["Match"]:
        return self.matches.exclude(outcome=Outcome.EXISTING)


class Outcome(models.TextChoices):
    EXISTING = "existing"  # it matched when the filter was saved, so it was never new
    NOTIFIED = "notified"
    BATCHED = "batched"
    PASSED_OVER = "passed_over"  # for good
    SKIPPED = "skipped"  # until a later scan finds the cause mended


class Match(models.Model):
    """Written in the transaction that acts on it, which is why a rule acts exactly once."""

    rule = models.ForeignKey(Rule, models.CASCADE, related_name="matches", db_index=False)
    fingerprint = models.CharField(max_length=64)
    outcome = models.CharField(max_length=16, choices=Outcome)
    resource = models.BigIntegerField(null=True)  # no foreign key: a match outlives its account's removal
    type = models.CharField(max_length=96, blank=True)
    name = models.TextField(blank=True)
    errors = models.JSONField(default=list)
    batch = models.UUIDField(null=True)
    matched_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["rule", "fingerprint"], name="one_match_per_rule")]
        indexes = [models.Index(fields=["rule", "outcome"])]

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


class GivenUp(models.Model):
    """Stands for an ended adoption that was deleted with its account or cluster."""

    fingerprint = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.fingerprint
