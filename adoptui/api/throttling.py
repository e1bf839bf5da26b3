import math
from http import HTTPStatus
from time import time
from typing import Any

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from adoptui.access.addresses import client_network
from adoptui.access.counters import count_aside
from adoptui.api.errors import ApiError
from adoptui.core.disks import is_disk_full

PERIOD_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


class UserRateLimit(BaseThrottle):
    """Counts each user's requests in fixed windows, across processes. DRF's own throttle loses counts."""

    def allow_request(self, request: Request, view: Any) -> bool:
        count_user(request)
        return True


def count_user(request: Request) -> None:
    _count(str(request.user.pk), "each user")


def count_stranger(request: Request) -> None:
    """Valid tokens from the same address are not held up, or one broken script would stop a whole office."""
    _count(f"@{client_network(request)}", "each address without a valid token")


def _count(caller: str, whom: str) -> None:
    if settings.RATE_LIMIT is None:
        return
    most, _, period = settings.RATE_LIMIT.partition("/")
    length = PERIOD_SECONDS[period]
    now = time()
    try:
        hits, ends_at = count_aside(f"api:{caller}:{period}", now=now, ends_at=(now // length + 1) * length)
    except Exception as error:  # SQLite's own errors, or Django's
        if is_disk_full(error):
            return  # reading still works, and /metrics is needed most now
        raise
    if hits > int(most):
        wait = str(math.ceil(ends_at - now))
        message = f"The limit is {most} requests per {period} for {whom}. Try again in {wait} s."
        raise ApiError(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, headers={"Retry-After": wait})
