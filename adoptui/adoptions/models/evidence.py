from django.db import models

from adoptui.adoptions.models.adoption import Adoption
from adoptui.configuration.models import Snapshot


class Verdict(models.TextChoices):
    PENDING = "pending"
    UNCHANGED = "unchanged"
    CHANGED = "changed"
    INCOMPLETE = "incomplete"


class Evidence(models.Model):
    """What one handover did to AWS, by adoptui's own reads before and after it."""

    adoption = models.ForeignKey(Adoption, models.CASCADE, related_name="evidence")
    requested_by = models.CharField(max_length=150)
    approved_by = models.CharField(max_length=150, blank=True)
    handed_over_at = models.DateTimeField(null=True)  # unknown if adoptui did not see it
    # The CR's, before the handover. They tell when a controller that nothing could wake has acted.
    generation = models.PositiveIntegerField(default=0)
    stamp = models.CharField(max_length=64, blank=True)
    foreseen_tags = models.JSONField(default=list)  # their keys
    left = models.JSONField(default=list)  # the settings that other writers keep

    before = models.ForeignKey(Snapshot, models.CASCADE, null=True, related_name="+")
    read_before_at = models.DateTimeField(null=True)
    after = models.ForeignKey(Snapshot, models.CASCADE, null=True, related_name="+")
    concluded_at = models.DateTimeField(null=True)

    verdict = models.CharField(max_length=16, choices=Verdict, default=Verdict.PENDING)
    compared = models.PositiveIntegerField(default=0)
    # Each a list of {field, before, after}.
    expected = models.JSONField(default=list)
    unexpected = models.JSONField(default=list)
    by_other_writers = models.JSONField(default=list)
    unread = models.JSONField(default=list)  # {field, action, code, message}

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"evidence {self.pk} of adoption {self.adoption_id}"
