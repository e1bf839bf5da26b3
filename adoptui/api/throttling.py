import math
from http import HTTPStatus
from time import time
from typing import Any

from django.conf import settings
from django.core.cache import cache
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from adoptui.api.errors import ApiError

PERIOD_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


class UserRateLimit(BaseThrottle):
    """Counts each user's requests in fixed windows. DRF's own throttle loses counts between threads."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if settings.RATE_LIMIT is None:
            return True
        most, _, period = settings.RATE_LIMIT.partition("/")
        length = PERIOD_SECONDS[period]
        window, elapsed = divmod(time(), length)
        key = f"rate:{request.user.pk}:{window}"
        cache.add(key, 0, timeout=2 * length)
        if cache.incr(key) <= int(most):
            return True
        wait = str(math.ceil(length - elapsed))
        message = f"The limit is {most} requests per {period} for each user. Try again in {wait} s."
        raise ApiError(HTTPStatus.TOO_MANY_REQUESTS, "rate_limited", message, headers={"Retry-After": wait})
