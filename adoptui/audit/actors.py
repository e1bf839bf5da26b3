"""Who did something, and in which request."""

import uuid
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse

from adoptui.core import logs

REQUEST_ID = logs.request_id.name
SYSTEM = "system:"  # no username can hold a colon

_current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


def new_request_id() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True)
class Actor:
    name: str
    request_id: str = field(default_factory=new_request_id)

    @classmethod
    def of(cls, request: Any, name: str = "") -> "Actor":
        """The user of a Django or REST request."""
        return cls(name or request.user.get_username(), request.META.get(REQUEST_ID) or new_request_id())

    @classmethod
    def system(cls, part: str) -> "Actor":
        return cls(SYSTEM + part)

    @classmethod
    def current(cls) -> "Actor":
        """For writes that Django's own views and commands make, which cannot be handed an actor."""
        request = _current_request.get()
        return cls.of(request) if request else cls.system("command")


def request_id_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[REQUEST_ID] = new_request_id()
        previous, previous_id = _current_request.set(request), logs.request_id.set(request.META[REQUEST_ID])
        try:
            response = get_response(request)
        finally:
            _current_request.reset(previous)
            logs.request_id.reset(previous_id)
        response["X-Request-ID"] = request.META[REQUEST_ID]
        return response

    return middleware
