"""Middleware for every request, to a page or to the API: its size, and its line in the log."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from time import monotonic

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from adoptui.access.addresses import client_address
from adoptui.core.problems import Problem

Handler = Callable[[HttpRequest], HttpResponse]

PROBES = ("/healthz", "/readyz")

logger = logging.getLogger("adoptui.requests")


def limit_size(get_response: Handler) -> Handler:
    """Django writes an upload of any size to disk, before a view can ask who sent it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH") or ""
        if not (length.isdecimal() and int(length) > settings.MAX_REQUEST_BYTES):
            return get_response(request)
        message = f"A request may have at most {settings.MAX_REQUEST_BYTES // 10**6} MB. Split it up."
        status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        if request.path.startswith("/api/"):
            return JsonResponse({"errors": [Problem("too_large", "", message).as_dict()]}, status=status)
        return render(request, "413.html", {"message": message}, status=status)

    return middleware


def log_request(get_response: Handler) -> Handler:
    """Never the query, a header or the body: each can hold a secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = monotonic()
        response = get_response(request)
        level = (
            logging.INFO if settings.LOG_FORMAT == "json" and request.path not in PROBES else logging.DEBUG
        )
        if logger.isEnabledFor(level):
            # A server error may mean that the database is away, and the user is read from it.
            user = getattr(request, "user", None) if response.status_code < 500 else None
            fields = {
                "method": request.method,
                "path": request.path,
                "status": response.status_code,
                "milliseconds": round((monotonic() - started) * 1000),
                "user": user.get_username() if user and user.is_authenticated else None,
                "address": client_address(request),
            }
            logger.log(level, "%(method)s %(path)r %(status)s", fields, extra={"fields": fields})
        return response

    return middleware
