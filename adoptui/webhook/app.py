"""The webhook as a WSGI application."""

import json
import re
from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from adoptui.webhook.reviews import NotAReview, answer, judge, mutate

ROUTES = {"/mutate": mutate, "/validate": judge}
MAX_BODY_BYTES = 8 * 2**20  # the API server takes objects of 3 MiB, and an update carries two


class Webhook:
    def __init__(self, controller_users: re.Pattern[str]) -> None:
        self._controller_users = controller_users

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        status, reply = self._reply(environ)
        body = json.dumps(reply if status is HTTPStatus.OK else {"message": reply}).encode()
        headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]
        start_response(f"{status.value} {status.phrase}", headers)
        return [body]

    def _reply(self, environ: WSGIEnvironment) -> tuple[HTTPStatus, Any]:
        if environ["PATH_INFO"] == "/healthz":
            return HTTPStatus.OK, {"status": "ok"}
        if (decide := ROUTES.get(environ["PATH_INFO"])) is None:
            return HTTPStatus.NOT_FOUND, "The routes are /mutate, /validate and /healthz."
        if environ["REQUEST_METHOD"] != "POST":
            return HTTPStatus.METHOD_NOT_ALLOWED, "Send a POST."
        body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
        if len(body) > MAX_BODY_BYTES:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"Send at most {MAX_BODY_BYTES // 2**20} MiB."
        try:
            return HTTPStatus.OK, answer(_parse(body), decide, self._controller_users)
        except NotAReview as error:
            return HTTPStatus.BAD_REQUEST, str(error)
        except RecursionError:
            return HTTPStatus.BAD_REQUEST, "The body is nested too deeply."


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError as error:
        raise NotAReview("The body is not JSON.") from error
