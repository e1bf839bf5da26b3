from collections.abc import Collection
from typing import Any, NoReturn, Self

from django.db import models
from django.utils import timezone

from adoptui.audit.hiding import shown


class AppendOnly(Exception):
    def __init__(self) -> None:
        super().__init__("Audit events cannot be changed or deleted.")


class EventQuerySet(models.QuerySet["Event"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnly

    def delete(self) -> NoReturn:
        raise AppendOnly


class Event(models.Model):
    """Refers to nothing by foreign key, so that it outlives its actor and its target."""

    time = models.DateTimeField(default=timezone.now, db_index=True)
    actor = models.CharField(max_length=150, db_index=True)
    action = models.CharField(max_length=64, db_index=True)
    target = models.TextField()
    adoption_id = models.UUIDField("adoption", null=True, db_index=True)
    changes = models.JSONField(default=dict)  # field -> [before, after]
    request_id = models.CharField("request ID", max_length=32)

    requested_by: str  # only of those from `with_requesters`

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = "audit event"

    def __str__(self) -> str:
        return f"{self.action}: {self.target}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnly
        super().save(**{**kwargs, "force_insert": True})

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **more: Any
    ) -> Self:
        event = super().from_db(db, field_names, values, **more)
        if "changes" in field_names:
            event.changes = shown(event.action, event.changes)
        return event

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnly
