"""Pages of a table that shares its page with others, so that each has its own parameter."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGE_SIZE = 25


def paged(
    request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], name: str, size: int = PAGE_SIZE
) -> dict[str, Any]:
    """Shaped for web/parts/pager.html. `name` is the parameter, and the id of the table's card."""
    page: Page[Any] = Paginator(rows, size).get_page(request.GET.get(name))

    def url(number: int) -> str:
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}#{name}"

    return {
        "page": page,
        "previous_url": page.has_previous() and url(page.number - 1),
        "next_url": page.has_next() and url(page.number + 1),
    }
