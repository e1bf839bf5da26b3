"""Adds to each generated operation the role that it takes and the errors that it can give."""

from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from adoptui.api.auth import role_needed
from adoptui.api.serializers.requests import Body
from adoptui.api.serializers.responses import Errors

CAN_CONFLICT = {
    "create",
    "destroy",
    "retry",
    "cancel",
    "release",
    "detach",
    "approve",
    "reject",
    "promote",
    "demote",
    "refresh",
    "export",
}
NEVER_CONFLICT = {("scan", "create"), ("limit", "create"), ("limit", "destroy")}


def _header(description: str, kind: str = "string") -> dict[str, Any]:
    return {"description": description, "required": True, "schema": {"type": kind}}


COMMON_HEADERS = {"X-Request-ID": _header("Names this request in the log and in its audit events.")}
HEADERS = {
    "401": {"WWW-Authenticate": _header("The bearer challenge.")},
    "429": {"Retry-After": _header("The seconds to wait.", "integer")},
}


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "adoptui.api.auth.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "`adoptui token USER` prints one."}


class Operation(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        return f"{super().get_description()}\n\nRole: {role_needed(self.view, self.method)}."

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        replies = super()._get_response_bodies(direction)
        for status, meaning in self._failures().items():
            reply = OpenApiResponse(Errors, meaning)
            replies[str(status)] = self._get_response_for_code(reply, str(status), direction=direction)  # type: ignore[no-untyped-call]
        for code, described in replies.items():
            described["headers"] = COMMON_HEADERS | HEADERS.get(code, {})
        return dict(sorted(replies.items()))

    def _map_basic_serializer(self, serializer: Any, direction: Any) -> Any:
        shape = super()._map_basic_serializer(serializer, direction)  # type: ignore[no-untyped-call]
        return shape | {"additionalProperties": False} if isinstance(serializer, Body) else shape

    def _failures(self) -> dict[HTTPStatus | str, str]:
        view: Any = self.view
        is_list = view.action == "list"
        has_body = self.method in ("POST", "PUT", "PATCH") and self.get_request_serializer() is not None
        failures: dict[tuple[HTTPStatus | str, str], bool] = {
            (HTTPStatus.BAD_REQUEST, "The request is malformed or was refused."): is_list
            or has_body
            or view.action == "export",
            (HTTPStatus.UNAUTHORIZED, "There is no valid token or session."): True,
            (HTTPStatus.FORBIDDEN, "The role, a limit or the CSRF check bars it."): self.method != "GET"
            or (view.action == "export" and view.basename != "resource"),
            (HTTPStatus.NOT_FOUND, "There is no such item or page."): is_list or view.detail,
            (HTTPStatus.CONFLICT, "It clashes with the present state."): (
                view.action in CAN_CONFLICT and (view.basename, view.action) not in NEVER_CONFLICT
            ),
            (HTTPStatus.LENGTH_REQUIRED, "The body is chunked."): has_body,
            (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The body is too large."): has_body,
            (HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "The body has another Content-Type."): has_body,
            (HTTPStatus.TOO_MANY_REQUESTS, "The rate limit is reached. See Retry-After."): True,
            ("default", "Any other failure, such as an Accept header that cannot be met."): True,
        }
        return dict(failure for failure, is_possible in failures.items() if is_possible)
