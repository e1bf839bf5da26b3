"""Who may open a page. Middleware has already seen to it that somebody is signed in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from adoptui.access.models import Role, User

View = Callable[..., HttpResponse]


class PageRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


def role_required(role: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: PageRequest, **parameters: Any) -> HttpResponse:
            if not request.user.has_role(role):
                raise PermissionDenied(f"This takes the {role} role, and yours is {request.user.role}.")
            return view(request, **parameters)

        return guarded

    return decorate
