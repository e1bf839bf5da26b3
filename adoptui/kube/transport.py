"""Raw JSON requests to one API server, with timeouts and plain errors."""

import json
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from urllib3.exceptions import HTTPError

from adoptui.kube.config import build_api_client
from adoptui.kube.errors import KubeError, SignInFailed, Unreachable

CONNECT_SECONDS = 3
READ_SECONDS = 30
WARNING = re.compile(r'299 \S+ "((?:[^"\\]|\\.)*)"')


@dataclass(frozen=True)
class Reply:
    body: dict[str, Any]
    warnings: list[str]


class Transport:
    def __init__(self, context: str) -> None:
        self._context = context
        self._api: Any = None
        self._lock = threading.Lock()

    @property
    def server(self) -> str:
        with self._lock:
            return self._client().configuration.host

    def request(self, method: str, path: str, query: Mapping[str, str] = {}, body: Any = None) -> Reply:
        with self._network_errors():
            response = self._open(method, path, query, body, READ_SECONDS)
            try:
                return Reply(json.loads(response.data), _warnings(response))
            except ValueError as error:
                raise Unreachable(f"{self.server} does not answer like a Kubernetes API server.") from error

    def stream(self, path: str, query: Mapping[str, str], silence_seconds: float) -> Iterator[dict[str, Any]]:
        with self._network_errors():
            response = self._open("GET", path, query, None, silence_seconds)
            try:
                for line in response:
                    if line.endswith(b"\n"):  # else the connection broke mid-event
                        yield json.loads(line)
            finally:
                response.close()

    def _open(self, method: str, path: str, query: Mapping[str, str], body: Any, read_seconds: float) -> Any:
        try:
            return self._send(method, path, query, body, read_seconds)
        except SignInFailed:
            # A token file, or a plugin's token with no expiry, is only read when the client is built.
            self._api = None
            return self._send(method, path, query, body, read_seconds)

    def _send(self, method: str, path: str, query: Mapping[str, str], body: Any, read_seconds: float) -> Any:
        content_type = "application/merge-patch+json" if method == "PATCH" else "application/json"
        headers = {"Accept": "application/json", "Content-Type": content_type}
        with self._lock:  # or every thread would run the credential plugin at once
            api = self._client()
            request = api.param_serialize(
                method, path, None, list(query.items()), headers, body, auth_settings=["BearerToken"]
            )
        response = api.call_api(*request, _request_timeout=(CONNECT_SECONDS, read_seconds)).response
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise _error_in(response)
        return response

    def _client(self) -> Any:
        if self._api is None:
            self._api = build_api_client(self._context)
        return self._api

    @contextmanager
    def _network_errors(self) -> Iterator[None]:
        from kubernetes.client.exceptions import ApiException

        try:
            yield
        except (HTTPError, ApiException, OSError) as error:
            server = self.server
            self._api = None  # the kubeconfig may have been corrected meanwhile
            cause = re.sub(r"^\S*Connection\S*(\(.*?\))?: ", "", " ".join(str(error).split()))
            raise Unreachable(f"The API server at {server} cannot be reached: {cause}") from error


def status_error(status: dict[str, Any], http_status: int) -> KubeError:
    message = str(status.get("message") or f"HTTP {http_status}")
    # When a credential plugin fails, the client only logs it and sends the request unsigned.
    if http_status == HTTPStatus.UNAUTHORIZED or '"system:anonymous"' in message:
        return SignInFailed(
            "The cluster did not accept adoptui's credentials. Check that `kubectl` works with this "
            "context, and sign in again if it uses a credential plugin.",
            status=http_status,
        )
    about = (status.get("details") or {}).get("kind", "")
    return KubeError(message, status=http_status, reason=status.get("reason", ""), about=about)


def _error_in(response: Any) -> KubeError:
    try:
        status = dict(json.loads(response.data))
    except (ValueError, TypeError):  # a missing CRD is answered in plain text
        status = {"message": response.data.decode(errors="replace").strip()[:200]}
    error = status_error(status, response.status)
    error.warnings = _warnings(response)
    return error


def _warnings(response: Any) -> list[str]:
    # Header values are UTF-8, which http.client decodes as Latin-1.
    headers = " ".join(response.headers.getlist("Warning")).encode("latin-1").decode(errors="replace")
    return [re.sub(r"\\(.)", r"\1", text) for text in WARNING.findall(headers)]
