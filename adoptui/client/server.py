"""The REST API of an adoptui server. The token goes to that server alone."""

import os
import time
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import requests

from adoptui.core.http import bearer_session, fits_a_header, is_confidential, retry_after
from adoptui.core.problems import Forbidden, Problem, Refused

Json = dict[str, Any]

API_PATH = "/api/v1"
TIMEOUT_SECONDS = (10, 600)  # the evidence of a large batch can take minutes
PAGE_SIZE = 1000
RATE_LIMIT_TRIES = 5
LONGEST_PAUSE_SECONDS = 60


class CouldNotAsk(Exception):
    """The server gave no answer to the question, so nothing is known."""

    def __init__(self, code: str, field: str, message: str) -> None:
        super().__init__(message)
        self.errors = [Problem(code, field, message)]


class Unavailable(CouldNotAsk):
    """Asking again later may help."""


class NotFound(Refused):
    pass


class Server:
    def __init__(self, url: str, token: str) -> None:
        self.url = url.strip().rstrip("/").removesuffix(API_PATH)
        self._token = token.strip()
        if not self.url:
            message = "Set it to the server's address, such as https://adoptui.example.com."
            raise CouldNotAsk("required", "ADOPTUI_URL", message)
        if not is_confidential(self.url) or any(mark in self.url for mark in "@?#"):
            message = (
                "Give an address such as https://adoptui.example.com, with no user name or query. "
                "The token is sent over plain HTTP only to this machine."
            )
            raise CouldNotAsk("invalid_value", "ADOPTUI_URL", message)
        if not fits_a_header(self._token):
            message = "Set it to a token from the dashboard's API tokens page, or from `adoptui token`."
            raise CouldNotAsk("invalid_value" if self._token else "required", "ADOPTUI_TOKEN", message)

    @classmethod
    def from_environment(cls) -> "Server":
        return cls(os.environ.get("ADOPTUI_URL", ""), os.environ.get("ADOPTUI_TOKEN", ""))

    def get(self, path: str, **query: Any) -> Json:
        return self._call("GET", path, params=query)

    def post(self, path: str, body: Mapping[str, Any] | None = None) -> Json:
        return self._call("POST", path, json=body)

    def all(self, path: str, **query: Any) -> list[Json]:
        """Pages are asked for by number: behind a proxy, `next` may name another host."""
        pages = [self.get(path, **query, page_size=PAGE_SIZE)]
        while pages[-1]["next"]:
            pages.append(self.get(path, **query, page_size=PAGE_SIZE, page=len(pages) + 1))
        return [result for page in pages for result in page["results"]]

    def _call(self, method: str, path: str, **options: Any) -> Json:
        reply = self._request(method, path, **options)
        for _ in range(RATE_LIMIT_TRIES):
            if reply.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                break
            time.sleep(min(retry_after(reply) or 1, LONGEST_PAUSE_SECONDS))
            reply = self._request(method, path, **options)
        return self._answer(reply)

    def _request(self, method: str, path: str, **options: Any) -> requests.Response:
        url = f"{self.url}{API_PATH}/{path}"
        try:
            with bearer_session(url, self._token) as session:
                session.headers["Accept"] = "application/json"
                return session.request(method, url, timeout=TIMEOUT_SECONDS, allow_redirects=False, **options)
        except requests.exceptions.SSLError:
            message = (
                f"No secure connection to {urlsplit(url).netloc} could be made. "
                "If a private authority signed its certificate, name that in REQUESTS_CA_BUNDLE."
            )
            raise CouldNotAsk("unreachable", "ADOPTUI_URL", message) from None
        except OSError as error:
            message = f"{self.url} did not answer ({type(error).__name__}). Check that it is running."
            raise Unavailable("unreachable", "ADOPTUI_URL", message) from None

    def _answer(self, reply: requests.Response) -> Json:
        status, body = reply.status_code, _json_of(reply)
        if status < HTTPStatus.MULTIPLE_CHOICES and body:
            return body
        errors = problems_in(body.get("errors"))
        said = " ".join([f"{self.url} answered {status}.", *(error.message for error in errors)])
        if status >= HTTPStatus.INTERNAL_SERVER_ERROR or status == HTTPStatus.TOO_MANY_REQUESTS:
            raise Unavailable(errors[0].code if errors else "unavailable", "", said)
        if not errors:
            message = f"{said} That is not how adoptui's API answers. Check the address, and any proxy."
            raise CouldNotAsk("not_adoptui", "ADOPTUI_URL", message)
        if status == HTTPStatus.UNAUTHORIZED:
            raise CouldNotAsk(
                errors[0].code, "ADOPTUI_TOKEN", "The server knows no such token, or it expired."
            )
        refusals: dict[int, type[Refused]] = {HTTPStatus.FORBIDDEN: Forbidden, HTTPStatus.NOT_FOUND: NotFound}
        raise refusals.get(status, Refused)(*errors, warnings=problems_in(body.get("warnings")))


def problems_in(listed: Any) -> list[Problem]:
    """None, unless they have the API's shape."""
    try:
        return [Problem(entry["code"], entry["field"], entry["message"]) for entry in listed]
    except (KeyError, TypeError):
        return []


def _json_of(reply: requests.Response) -> Json:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
