"""The one set of drift filters, for pages and the API."""

import json

import django_filters
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace

from adoptui.adoptions.models import Drift
from adoptui.adoptions.states import Mode
from adoptui.audit.filters import TimeFilter
from adoptui.inventory.filters import TypeFilter

WILL_REVERT = Q(is_enforced=True, adoption__mode=Mode.MANAGE)
# Both databases write a path as ["Tags", "team"], which this makes ["Tags.team"].
DOTTED_PATH = Replace(Cast("path", TextField()), Value('", "'), Value("."), output_field=TextField())


class DriftFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(
        method="search", max_length=2048, help_text="Part of the field, or of the CR or AWS name."
    )
    adoption = django_filters.UUIDFilter("adoption_id", help_text="An adoption's id.")
    batch = django_filters.UUIDFilter("adoption__batch_id", help_text="A batch's id.")
    cluster = django_filters.CharFilter("adoption__cluster__name")
    namespace = django_filters.CharFilter("adoption__namespace")
    type = TypeFilter("adoption__resource__type")
    mode = django_filters.ChoiceFilter("adoption__mode", choices=Mode.choices)
    field = django_filters.CharFilter(method="of_field", max_length=2048, help_text="Such as Tags.team.")
    since = TimeFilter("since", "gte", help_text="First seen then or later. ISO 8601.")
    will_revert = django_filters.ChoiceFilter(
        method="reverted",
        choices=[("true", "true"), ("false", "false")],
        help_text="Whether a managing controller will put the old value back.",
    )

    class Meta:
        model = Drift
        fields: list[str] = []

    def search(self, queryset: QuerySet[Drift], name: str, text: str) -> QuerySet[Drift]:
        lower = text.lower()
        found = Q(adoption__name__contains=lower) | Q(adoption__resource__search_text__contains=lower)
        for spelling in _spellings(text):
            found |= Q(dotted__icontains=spelling)
        return queryset.alias(dotted=DOTTED_PATH).filter(found)

    def of_field(self, queryset: QuerySet[Drift], name: str, field: str) -> QuerySet[Drift]:
        return queryset.alias(dotted=DOTTED_PATH).filter(dotted__in=[f'["{s}"]' for s in _spellings(field)])

    def reverted(self, queryset: QuerySet[Drift], name: str, value: str) -> QuerySet[Drift]:
        return queryset.filter(WILL_REVERT if value == "true" else ~WILL_REVERT)


def listed_drift() -> QuerySet[Drift]:
    """With what a row of a list shows, and without the large columns that it does not."""
    large = ("manifest", "pending_details", "cluster__crds", "cluster__namespaces")
    rows = Drift.objects.select_related("adoption__resource", "adoption__cluster")
    return rows.defer(*(f"adoption__{name}" for name in large))


def _spellings(text: str) -> set[str]:
    """SQLite keeps JSON with escapes for what is not ASCII, and PostgreSQL without."""
    return {json.dumps(text, ensure_ascii=escapes)[1:-1] for escapes in (True, False)}
