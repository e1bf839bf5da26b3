import re
from typing import Any

from rest_framework.exceptions import NotFound
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from adoptui.api.errors import not_found
from adoptui.core.problems import Problem, Refused

MAX_PAGE_SIZE = 1000


class Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = (
        f"Results on each page. More than {MAX_PAGE_SIZE} counts as {MAX_PAGE_SIZE}."
    )
    max_page_size = MAX_PAGE_SIZE

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any] | None:
        for name in (self.page_query_param, self.page_size_query_param):
            if not re.fullmatch(r"([1-9][0-9]*)?", request.query_params.get(name, "")):
                raise Refused(Problem("invalid_value", name, "Give a whole number, 1 or more."))
        try:
            return super().paginate_queryset(queryset, request, view)
        except NotFound as error:
            message = "This page is past the end of the list. Follow `next` until it is null."
            raise not_found(message, "page") from error

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": ["string", "null"], "format": "uri"}  # DRF's own is in the syntax of OpenAPI 3.0
        properties = {"count": {"type": "integer"}, "next": link, "previous": link, "results": schema}
        return {"type": "object", "required": list(properties), "properties": properties}


class OnePage(Pages):
    page_size = MAX_PAGE_SIZE
