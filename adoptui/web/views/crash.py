import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from adoptui.core.disks import DISK_FULL, is_disk_full
from adoptui.core.outages import RETRY_AFTER, is_database_away


def crashed(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception."""
    if not is_database_away(sys.exception()):
        return server_error(request)
    cause = {"disk_full": DISK_FULL} if is_disk_full(sys.exception()) else {}
    page = render_to_string("503.html", cause)  # without the request, whose user is in the database
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=RETRY_AFTER)
