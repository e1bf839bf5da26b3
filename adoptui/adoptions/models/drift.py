from django.db import models

from adoptui.adoptions.models.adoption import Adoption
from adoptui.adoptions.states import Mode
from adoptui.configuration.models import HoldsSettings
from adoptui.jobs.leases import Job


class Baseline(Job, HoldsSettings):
    """The settings that an adopted resource should have. Its job reads AWS when they may have to move."""

    adoption = models.OneToOneField(Adoption, models.CASCADE, primary_key=True, related_name="baseline")
    taken_at = models.DateTimeField(null=True)  # null until the first read
    compared = models.BigIntegerField(null=True)  # the id of the last snapshot that was held against it
    ignored = models.JSONField(default=list)  # fields, as an operator chose them
    controller_tags = models.JSONField(default=list)

    # The managed CR, as last read. These lists hold the paths of settings.
    uid = models.CharField(max_length=64, blank=True)
    generation = models.PositiveIntegerField(default=0)
    spec = models.JSONField(default=dict)  # a keyed digest of each field
    enforced = models.JSONField(default=list)
    left = models.JSONField(default=list)  # to other writers
    awaited = models.JSONField(default=list)  # changed in the spec, and the controller has not yet finished
    stamp = models.CharField(max_length=64, blank=True)  # of the CR's conditions, before that change
    applied = models.JSONField(default=list)  # the paths in the CR that Git holds

    def __str__(self) -> str:
        return f"baseline of adoption {self.adoption_id}"


class Drift(models.Model):
    """A setting that is not as its baseline has it."""

    adoption = models.ForeignKey(Adoption, models.CASCADE, related_name="drift")
    path = models.JSONField()  # a list, since the key of a map can hold a dot
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)
    since = models.DateTimeField()  # the read that first showed it
    is_enforced = models.BooleanField()  # a managing controller writes it, and its spec has another value
    fix = models.TextField(blank=True)  # only of a field that Git has dropped, and the live CR has not

    class Meta:
        ordering = ["-since", "id"]

    def __str__(self) -> str:
        return f"{self.field} of adoption {self.adoption_id}"

    @property
    def field(self) -> str:
        return ".".join(self.path)

    @property
    def will_revert(self) -> bool:
        return self.is_enforced and self.adoption.mode == Mode.MANAGE
