"""Multipart bodies, whose fields are all text."""

import json
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from typing import IO, Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import exceptions, serializers
from rest_framework.parsers import MultiPartParser

from adoptui.api.errors import ApiError
from adoptui.core.problems import Problem, Refused

SWITCHES = {"true": True, "1": True, "on": True, "false": False, "0": False, "off": False}


@extend_schema_field(OpenApiTypes.BINARY)
class File(serializers.FileField):
    default_error_messages = {"invalid": "Send it as a file, as `curl -F file=@PATH` does."}

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty_file=True, use_url=False, **options)


class UploadParser(MultiPartParser):
    """Gives the fields of the view's `body` as JSON would, so that `Body.read` can judge them."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        assert parser_context is not None
        try:
            parts: Any = super().parse(stream, media_type, parser_context)
        except exceptions.ParseError as error:
            message = "The body is not valid multipart/form-data. Send it as `curl -F` does."
            raise ApiError(HTTPStatus.BAD_REQUEST, "malformed_body", message) from error
        for name, files in parts.files.lists():
            if len(files) > 1:
                raise Refused(Problem("invalid_value", name, "Give one file in each request."))
        fields = parser_context["view"].body().fields
        texts = {name: _typed(text, fields.get(name)) for name, text in parts.data.items() if text}
        return texts | parts.files.dict()


def _typed(text: str, field: object) -> Any:
    if isinstance(field, serializers.BooleanField):
        return SWITCHES.get(text.lower(), text)
    if isinstance(field, serializers.DictField):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text
