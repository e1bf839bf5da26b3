from datetime import UTC, datetime
from typing import Any

import django_filters
from django.core.exceptions import ValidationError
from django_filters.fields import IsoDateTimeField

from adoptui.audit.models import Event


class TimeField(IsoDateTimeField):
    default_error_messages = {"invalid": "Write the time like 2026-01-31T09:00:00Z. In a URL, + is %2B."}

    def clean(self, value: Any) -> datetime | None:
        try:
            time: datetime | None = super().clean(value)
            return time and time.astimezone(UTC)
        except OverflowError as error:
            raise ValidationError(self.error_messages["invalid"]) from error


class TimeFilter(django_filters.IsoDateTimeFilter):
    field_class = TimeField


class EventFilter(django_filters.FilterSet):
    actor = django_filters.CharFilter()
    action = django_filters.CharFilter(help_text="Such as adoption.requested.")
    adoption = django_filters.UUIDFilter(
        "adoption_id", error_messages={"invalid": "Give an adoption's id, which is a UUID."}
    )
    since = TimeFilter("time", "gte", help_text="ISO 8601. UTC unless it has an offset.")
    request_id = django_filters.CharFilter(help_text="A reply's X-Request-ID header.")

    class Meta:
        model = Event
        fields: list[str] = []
