from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import close_old_connections

from adoptui.jobs.app import celery_app


def task(name: str) -> Callable[[Callable[..., None]], Any]:
    """Register a Celery task that, like a request, never starts on a broken database connection."""

    def register(function: Callable[..., None]) -> Any:
        @wraps(function)
        def run(*args: str) -> None:
            close_old_connections()
            function(*args)

        return celery_app().task(run, name=name, shared=False, lazy=False)

    return register
