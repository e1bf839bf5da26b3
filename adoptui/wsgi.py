import os
import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

TEXT_CHARSET = re.compile(r"utf-?8|us-ascii|iso-8859-\d+|windows-125\d", re.IGNORECASE)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "adoptui.settings")
_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if not _is_readable(environ.get("CONTENT_TYPE", "")):
        environ["CONTENT_TYPE"] = "application/octet-stream"  # which each view refuses in its own words
    return _django(environ, start_response)


def _is_readable(content_type: str) -> bool:
    """Django takes any of Python's codecs for a charset, and fails on some before any middleware runs."""
    try:
        _, parameters = parse_header_parameters(content_type)
    except ValueError:
        return False
    return bool(TEXT_CHARSET.fullmatch(parameters.get("charset", "utf-8")))
