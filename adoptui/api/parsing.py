import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import IO, Any

from rest_framework.parsers import BaseParser

from adoptui.api.errors import ApiError

MAX_BODY_BYTES = 2**20


class JsonObjectParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        raw = stream.read(MAX_BODY_BYTES + 1)
        if len(raw) > MAX_BODY_BYTES:
            raise ApiError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", "Keep the body under 1 MiB.")
        try:
            body = json.loads(raw)
        except json.JSONDecodeError as error:
            raise _malformed(f"is not valid JSON at line {error.lineno}, column {error.colno}") from error
        except RecursionError as error:
            raise _malformed("is nested too deeply") from error
        except ValueError as error:
            raise _malformed("is not UTF-8, or holds a number that is too long") from error
        if not isinstance(body, dict):
            raise _malformed("is not a JSON object")
        return body


def _malformed(fault: str) -> ApiError:
    message = f'The body {fault}. Send one object, like {{"field": "value"}}.'
    return ApiError(HTTPStatus.BAD_REQUEST, "malformed_body", message)
