"""The inventory's list, which is read from its index."""

from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from adoptui.inventory.index.filters import EntryFilter
from adoptui.inventory.index.finding import Found
from adoptui.inventory.index.models import SORTS, Entry
from adoptui.inventory.models import Resource
from adoptui.web.presenters.listing import PAGE_SIZE, Listing

MAX_COUNTED = 1000
LAST_PAGE = 10**9


class InventoryListing(Listing):
    def __init__(self, request: HttpRequest, resources: QuerySet[Resource]) -> None:
        """`resources` says what to load with each row of the page."""
        sorts = {name: name for name in SORTS}
        super().__init__(
            request, Entry.objects.all(), filter_class=EntryFilter, sorts=sorts, default_sort="name"
        )
        self._resources = resources

    @cached_property
    def page(self) -> Page[Any]:
        if self.errors:
            return Paginator([], PAGE_SIZE).page(1)
        number = _page_number(self._request.GET.get("page", ""))
        found = Found(self._filterset, self.sort, most=max(MAX_COUNTED, number * PAGE_SIZE))
        return FoundPages(found, self._resources).get_page(number)


class FoundPages(Paginator):
    def __init__(self, found: Found, resources: QuerySet[Resource]) -> None:
        super().__init__(range(found.count), PAGE_SIZE)
        self._found, self._resources = found, resources
        self.more_than = found.count - 1 if found.is_capped else None

    def page(self, number: int | str) -> Page[Any]:
        page = super().page(number)
        start = (page.number - 1) * PAGE_SIZE
        ids = self._found.ids(start, min(start + PAGE_SIZE, self.count))
        page.object_list = list(self._resources.filter(pk__in=ids).order_by(*self._found.order))
        return page


def _page_number(typed: str) -> int:
    """As Django reads it: what is no number means the first page, and one out of range the last."""
    try:
        number = int(typed)
    except ValueError:
        return 1
    return number if 0 < number < LAST_PAGE else LAST_PAGE
