from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django_filters import Filter, MultipleChoiceFilter
from django_filters.rest_framework import DjangoFilterBackend

from adoptui.core.problems import Problem, Refused, did_you_mean
from adoptui.inventory.filters import RepeatedFilter

PAGING = ("page", "page_size")


class Filters(DjangoFilterBackend):
    """Applies a list's FilterSet, and refuses a value that it cannot use."""

    def filter_queryset(self, request: HttpRequest, queryset: QuerySet[Any], view: Any) -> QuerySet[Any]:
        if view.action != "list":
            return queryset
        filterset = self.get_filterset(request, queryset, view)
        refuse_unused(request, filterset.filters if filterset else {}, *PAGING)
        if filterset is None:
            return queryset
        if not filterset.is_valid():
            form = filterset.form
            raise Refused(*(Problem("invalid_value", name, _fix(form, name)) for name in form.errors))
        return filterset.qs


def refuse_unused(request: HttpRequest, filters: Mapping[str, Filter], *others: str) -> None:
    """A parameter that was ignored would select more than was meant."""
    known, errors = [*filters, *others], []
    for name, values in request.GET.lists():
        if name not in known:
            fix = did_you_mean(name, known) or f" Use: {', '.join(known)}."
            errors.append(Problem("unknown_key", name, f'This list has no parameter "{name}".{fix}'))
        elif len(values) > 1 and not isinstance(filters.get(name), MultipleChoiceFilter | RepeatedFilter):
            errors.append(Problem("invalid_value", name, "Give only one value."))
    if errors:
        raise Refused(*errors)


def _fix(form: Any, name: str) -> str:
    if choices := [value for value, _ in getattr(form.fields[name], "choices", ()) if value]:
        return f"Use one of: {', '.join(choices)}."
    return " ".join(form.errors[name])
