from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import Any

import django_filters
from django.core.exceptions import ValidationError
from django_filters.fields import IsoDateTimeField


class TimeField(IsoDateTimeField):
    default_error_messages = {"invalid": "Write the time like 2026-01-31T09:00:00Z. In a URL, + is %2B."}

    def clean(self, value: Any) -> datetime | None:
        try:
            moment: datetime | None = super().clean(value)
            return moment and moment.astimezone(UTC)
        except OverflowError as error:
            raise ValidationError(self.error_messages["invalid"]) from error


class TimeFilter(django_filters.IsoDateTimeFilter):
    field_class = TimeField


class UntilField(TimeField):
    def clean(self, value: Any) -> datetime | None:
        with suppress(TypeError, ValueError):
            return datetime.combine(date.fromisoformat(value), time.max, UTC)
        return super().clean(value)


class UntilFilter(django_filters.IsoDateTimeFilter):
    """A date alone stands for the end of that day."""

    field_class = UntilField
