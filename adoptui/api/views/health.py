"""Probes for a load balancer or a kubelet. They need no user, so they tell little."""

import logging
from http import HTTPStatus

from django.contrib.auth.decorators import login_not_required
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from django.http import HttpRequest, JsonResponse

from adoptui.core.disks import DISK_FULL, is_disk_full, try_writing
from adoptui.core.problems import Problem

logger = logging.getLogger(__name__)


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@login_not_required
def readyz(request: HttpRequest) -> JsonResponse:
    try:
        loader = MigrationLoader(connection)
        try_writing()
    except (Error, OSError) as error:
        if is_disk_full(error):
            return _not_ready(DISK_FULL)
        logger.warning("The database cannot be reached: %s", error)
        return _not_ready(
            "The database cannot be reached. Check DATABASE_URL, its disk and the server's log."
        )
    if loader.graph.nodes.keys() - loader.applied_migrations:
        return _not_ready("The database is not up to date. Run: adoptui migrate")
    return JsonResponse({"status": "ok"})


def _not_ready(message: str) -> JsonResponse:
    body = {"errors": [Problem("not_ready", "", message).as_dict()]}
    return JsonResponse(body, status=HTTPStatus.SERVICE_UNAVAILABLE)
