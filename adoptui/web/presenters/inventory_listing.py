"""The inventory's list: the ids of a page come from an index, and only then are its rows read."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from adoptui.inventory.filters import ResourceFilter
from adoptui.inventory.models import Resource
from adoptui.web.presenters.listing import PAGE_SIZE, Listing

SORTS = ("name", "type", "region", "state")
# With one of these, an exact count would read more than an index of the resources.
COSTLY_FILTERS = {"q", "tag", "stack", "part_of", "related_to", "batch", "appeared_in", "disappeared_in"}
MAX_COUNTED = 1000
LAST_PAGE = 10**9


class InventoryListing(Listing):
    def __init__(self, request: HttpRequest, resources: QuerySet[Resource]) -> None:
        """`resources` says what to load with each row of the page."""
        sorts = {name: name for name in SORTS}
        super().__init__(
            request, Resource.objects.all(), filter_class=ResourceFilter, sorts=sorts, default_sort="name"
        )
        self._resources = resources

    @cached_property
    def page(self) -> Page[Any]:
        sign = "-" if self.sort.startswith("-") else ""
        order = list(dict.fromkeys([self.sort, f"{sign}name", f"{sign}id"]))
        number = _page_number(self._request.GET.get("page", ""))
        most = max(MAX_COUNTED, number * PAGE_SIZE) if COSTLY_FILTERS & self.filters.keys() else None
        ids = self._rows.order_by(*order).values_list("pk", flat=True)
        page = CappedPaginator(ids, most).get_page(number)
        page.object_list = list(self._resources.filter(pk__in=list(page.object_list)).order_by(*order))
        return page


class CappedPaginator(Paginator):  # type: ignore[type-arg]
    """Stops counting once it is past `most`."""

    def __init__(self, rows: QuerySet[Any, Any], most: int | None) -> None:
        super().__init__(rows, PAGE_SIZE)
        self._rows, self._most = rows, most

    @cached_property
    def count(self) -> int:
        return self._rows.order_by()[: None if self._most is None else self._most + 1].count()

    @property
    def more_than(self) -> int | None:
        return self._most if self._most is not None and self.count > self._most else None


def _page_number(typed: str) -> int:
    """As Django reads it: what is no number means the first page, and one out of range the last."""
    try:
        number = int(typed)
    except ValueError:
        return 1
    return number if 0 < number < LAST_PAGE else LAST_PAGE
