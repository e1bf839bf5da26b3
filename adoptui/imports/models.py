import uuid
from collections.abc import Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from adoptui.batches.selection import Choice
from adoptui.core.problems import Problem, Refused

KEPT = timedelta(days=1)


class Upload(models.Model):
    """A file's matched rows, kept while its plan is reviewed in the browser. The file itself is not kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.TextField()
    rows = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def find(cls, key: str) -> "Upload":
        try:
            return cls.objects.get(pk=key, created_at__gte=timezone.now() - KEPT)
        except (cls.DoesNotExist, ValidationError) as error:
            message = "An upload is kept for a day, and this one is gone. Import the file again."
            raise Refused(Problem("not_found", "upload", message)) from error

    @classmethod
    def keep(cls, name: str, matches: Sequence[Choice]) -> "Upload":
        cls.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
        return cls.objects.create(name=name, rows=[match.as_json() for match in matches])

    @property
    def matches(self) -> list[Choice]:
        return [Choice.from_json(row) for row in self.rows]
