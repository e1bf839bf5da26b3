"""The one set of pull request filters, for pages and the API."""

from uuid import UUID

import django_filters
from django.db.models import QuerySet

from adoptui.repositories.models import PullRequest, PullRequestState


class PullRequestFilter(django_filters.FilterSet):
    q = django_filters.CharFilter("title", "icontains", max_length=2048, help_text="Part of the title.")
    batch = django_filters.UUIDFilter("subject", help_text="A batch's id.")
    adoption = django_filters.UUIDFilter(method="holding", help_text="An adoption's id.")
    cluster = django_filters.CharFilter("cluster__name")
    state = django_filters.ChoiceFilter(choices=PullRequestState.choices)

    class Meta:
        model = PullRequest
        fields: list[str] = []

    def holding(self, queryset: QuerySet[PullRequest], name: str, value: UUID) -> QuerySet[PullRequest]:
        return queryset.filter(adoptions=value)
