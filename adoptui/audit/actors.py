"""Who did something, and in which request."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse

REQUEST_ID = "adoptui.request_id"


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
        return cls(f"system:{part}")  # no username can hold a colon


def request_id_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.META[REQUEST_ID] = new_request_id()
        response = get_response(request)
        response["X-Request-ID"] = request.META[REQUEST_ID]
        return response

    return middleware
