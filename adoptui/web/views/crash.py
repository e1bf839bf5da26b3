import sys
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from adoptui.core.outages import RETRY_AFTER, is_database_away


def crashed(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles the exception."""
    if not is_database_away(sys.exception()):
        return server_error(request)
    page = render_to_string("503.html")  # without the request, whose user is in the database
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers=RETRY_AFTER)
