"""What every list page shares: filters, sorting and paging, all kept in the URL."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django_htmx.http import push_url

from adoptui.batches.models import Batch
from adoptui.web.guards import PageRequest

PAGE_SIZE = 50
CHIP_LABELS = {
    "q": "search",
    "appeared_in": "new in scan",
    "disappeared_in": "gone in scan",
    "related_to": "related to resource",
    "will_revert": "will be reverted",
}


@dataclass(frozen=True)
class Facet:
    """One drop-down of the filter bar."""

    name: str
    options: list[tuple[str, str]]
    chosen: str
    label: str

    @property
    def options_html(self) -> SafeString:
        """A template's loop would spend longer on 500 stacks than on the rest of the page."""
        tags = (
            f'<option value="{escape(str(value))}"{" selected" if value == self.chosen else ""}>'
            f"{escape(str(label))}</option>"
            for value, label in self.options
        )
        return mark_safe("".join(tags))


@dataclass(frozen=True)
class Chip:
    label: str
    value: str
    url_without: str


class Listing:
    def __init__(
        self,
        request: HttpRequest,
        rows: QuerySet[Any],
        *,
        filter_class: Any = None,
        sorts: Mapping[str, str] = {},
        default_sort: str = "",
    ) -> None:
        """`sorts` maps each column's name in the URL to the field that orders it."""
        self._request, self._rows, self._sorts = request, rows, sorts
        self.filters: dict[str, list[str]] = {}
        self.errors: list[str] = []
        if filter_class:
            self._filter(filter_class)
        asked = request.GET.get("sort", "")
        self.asked_sort = asked if asked.removeprefix("-") in sorts else ""
        self.sort = self.asked_sort or default_sort

    def _filter(self, filter_class: Any) -> None:
        for name in filter_class.base_filters:
            if values := [value for value in dict.fromkeys(self._request.GET.getlist(name)) if value]:
                self.filters[name] = values
        self._filterset = filterset = filter_class(self._request.GET, self._rows)
        self.errors = [f"{name}: {' '.join(errors)}" for name, errors in filterset.errors.items()]
        # Ignoring a filter that makes no sense would pass every row off as a match.
        self._rows = self._rows.none() if self.errors else filterset.qs

    @property
    def rows(self) -> QuerySet[Any]:
        """All that match."""
        return self._rows

    @cached_property
    def page(self) -> Page[Any]:
        rows = self._rows
        if self.sort:
            direction = "-" if self.sort.startswith("-") else ""
            rows = rows.order_by(direction + self._sorts[self.sort.removeprefix("-")], "pk")
        return Paginator(rows, PAGE_SIZE).get_page(self._request.GET.get("page"))

    @property
    def chips(self) -> list[Chip]:
        return [
            Chip(
                CHIP_LABELS.get(name, name),
                _in_words(name, value),
                self.url(**{name: [v for v in values if v != value]}),
            )
            for name, values in self.filters.items()
            for value in values
        ]

    @property
    def previous_url(self) -> str:
        return self.url(page=[str(self.page.number - 1)]) if self.page.has_previous() else ""

    @property
    def next_url(self) -> str:
        return self.url(page=[str(self.page.number + 1)]) if self.page.has_next() else ""

    def url(self, **changes: Sequence[str]) -> str:
        """This list's first page, with some parameters replaced."""
        query = urlencode({**self.filters, "sort": self.asked_sort or [], **changes}, doseq=True)
        return f"{self._request.path}?{query}" if query else self._request.path

    def facet(self, name: str, options: Mapping[str, str] | Iterable[str], label: str = "") -> Facet:
        labels = dict(options) if isinstance(options, Mapping) else {value: value for value in options}
        chosen = self.filters.get(name, [""])[-1]
        if chosen:
            labels.setdefault(chosen, chosen)
        return Facet(name, list(labels.items()), chosen, label or name)


def _in_words(name: str, value: str) -> str:
    if name == "batch":
        with suppress(Batch.DoesNotExist, ValidationError):
            return Batch.objects.get(pk=value).name
    return value


def render_list(request: PageRequest, template: str, listing: Listing, **context: Any) -> HttpResponse:
    response = render(request, template, {"listing": listing, **context})
    # The filter bar sends its empty fields too, which have no place in the address bar.
    return push_url(response, listing.url()) if request.htmx.trigger == "filters" else response
