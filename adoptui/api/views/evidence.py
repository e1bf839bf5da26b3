"""What the routes of evidence share: each answers in JSON, or with the report."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request

from adoptui.api.serializers.responses import Errors, Reply
from adoptui.core.problems import Problem, Refused

FORMATS = ("json", "html")
FORMAT = OpenApiParameter(
    "format", enum=FORMATS, description="`html` is one printable file that stands alone."
)


def either_format(reply: type[Reply]) -> dict[Any, Any]:
    return {(200, "application/json"): reply, (200, "text/html"): OpenApiTypes.STR, 400: Errors}


def wants_html(request: Request) -> bool:
    if (wanted := request.query_params.get(FORMAT.name) or "json") not in FORMATS:
        raise Refused(Problem("invalid_value", FORMAT.name, f"Use {' or '.join(FORMATS)}."))
    return wanted == "html"
