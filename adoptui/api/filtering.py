from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django_filters.rest_framework import DjangoFilterBackend

from adoptui.core.problems import Problem, Refused


class Filters(DjangoFilterBackend):
    """Applies a list's FilterSet, and refuses a value that it cannot use."""

    def filter_queryset(self, request: HttpRequest, queryset: QuerySet[Any], view: Any) -> QuerySet[Any]:
        filterset = self.get_filterset(request, queryset, view) if view.action == "list" else None
        if filterset is None:
            return queryset
        if not filterset.is_valid():
            form = filterset.form
            raise Refused(*(Problem("invalid_value", name, _fix(form, name)) for name in form.errors))
        return filterset.qs


def _fix(form: Any, name: str) -> str:
    if choices := [value for value, _ in getattr(form.fields[name], "choices", ()) if value]:
        return f"Use one of: {', '.join(choices)}."
    return " ".join(form.errors[name])
