import django_filters
from django.db.models import Q, QuerySet

from adoptui.batches.models import Batch, BatchState

MAX_WORDS = 10


class BatchFilter(django_filters.FilterSet):
    q = django_filters.CharFilter(method="search", max_length=2048, help_text="Words that its source has.")
    state = django_filters.ChoiceFilter(choices=BatchState.choices)
    cluster = django_filters.CharFilter("cluster__name")

    class Meta:
        model = Batch
        fields: list[str] = []

    def search(self, queryset: QuerySet[Batch], name: str, text: str) -> QuerySet[Batch]:
        return queryset.filter(*(Q(source__icontains=word) for word in text.split(maxsplit=MAX_WORDS)))
