"""Answers every failure in the one error shape, with a message that names the fix."""

import logging
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, SuspiciousOperation
from django.http import Http404, JsonResponse
from rest_framework import exceptions

from adoptui.audit.actors import REQUEST_ID
from adoptui.core.disks import DISK_FULL, is_disk_full
from adoptui.core.outages import RETRY_AFTER, in_one_line, is_database_away
from adoptui.core.problems import Conflict, Forbidden, Problem, Refused

REFUSALS: dict[type, HTTPStatus] = {Conflict: HTTPStatus.CONFLICT, Forbidden: HTTPStatus.FORBIDDEN}

logger = logging.getLogger(__name__)


class ApiError(Exception):
    """A failure of the HTTP request itself, as opposed to a refusal of what it asks for."""

    def __init__(
        self, status: HTTPStatus, code: str, message: str, *, field: str = "", headers: Mapping[str, str] = {}
    ) -> None:
        super().__init__(message)
        self.status, self.problem, self.headers = status, Problem(code, field, message), headers


def unauthenticated(cause: str) -> ApiError:
    message = f"{cause} Send `Authorization: Bearer TOKEN`; `adoptui token USER` prints a new token."
    challenge = {"WWW-Authenticate": 'Bearer realm="adoptui"'}
    return ApiError(HTTPStatus.UNAUTHORIZED, "unauthenticated", message, headers=challenge)


def not_found(message: str, field: str = "") -> ApiError:
    return ApiError(HTTPStatus.NOT_FOUND, "not_found", message, field=field)


def as_dicts(problems: Iterable[Problem]) -> list[dict[str, Any]]:
    return [problem.as_dict() for problem in problems]


def answer(error: Exception, context: dict[str, Any]) -> JsonResponse:
    """DRF's exception handler. Always JSON, whatever format the route itself answers in."""
    if isinstance(error, Refused):
        status = REFUSALS.get(type(error), HTTPStatus.BAD_REQUEST)
        body = {"errors": as_dicts(error.errors), "warnings": as_dicts(error.warnings)}
        return JsonResponse(body, status=status)
    failure = (
        error if isinstance(error, ApiError) else _translated(error, context["request"], context["view"])
    )
    body = {"errors": as_dicts([failure.problem])}
    return JsonResponse(body, status=failure.status, headers=failure.headers)


def _translated(error: Exception, request: Any, view: Any) -> ApiError:
    match error:
        case Http404() | ObjectDoesNotExist():
            return not_found("There is no such thing, or it was just removed. Check the URL.")
        case exceptions.MethodNotAllowed():
            message = f"This route does not take {request.method}. Use: {', '.join(view.allowed_methods)}."
            return ApiError(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", message)
        case exceptions.NotAcceptable():
            message = f"This route answers in {view.renderer_classes[0].media_type}. Accept that."
            return ApiError(HTTPStatus.NOT_ACCEPTABLE, "not_acceptable", message)
        case exceptions.UnsupportedMediaType():
            message = f"Send the body with `Content-Type: {view.parser_classes[0].media_type}`."
            return ApiError(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "unsupported_media_type", message)
        case exceptions.PermissionDenied():  # only the CSRF check raises it
            message = "A browser session must send its X-CSRFToken header. Reload the page, or use a token."
            return ApiError(HTTPStatus.FORBIDDEN, "csrf_failed", message)
        case SuspiciousOperation():
            message = "The request is too large to read. Send fewer or shorter parameters."
            return ApiError(HTTPStatus.BAD_REQUEST, "too_large", message)
    if is_disk_full(error):
        logger.warning("A request found the disk full: %s", in_one_line(error))
        return ApiError(HTTPStatus.SERVICE_UNAVAILABLE, "disk_full", DISK_FULL, headers=RETRY_AFTER)
    if is_database_away(error):
        logger.warning("A request found the database unavailable: %s", in_one_line(error))
        message = "The database is not available. Try again in a few seconds."
        return ApiError(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message, headers=RETRY_AFTER)
    request_id = request.META.get(REQUEST_ID)
    logger.error("Request %s to %r crashed", request_id, request.path, exc_info=error)
    message = f"adoptui failed. Try again; the server's log has the cause, under the request {request_id}."
    return ApiError(HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", message)
