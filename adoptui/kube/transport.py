"""Raw JSON requests to one API server, with timeouts and plain errors."""

import json
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any, cast

from urllib3.exceptions import HTTPError

from adoptui.core.threads import run_in_thread
from adoptui.kube import liveness
from adoptui.kube.config import build_api_client
from adoptui.kube.errors import KubeError, SignInFailed, Unreachable

CONNECT_SECONDS = 3
READ_SECONDS = 30
PLUGIN_SECONDS = 60
PROBED = "/livez"  # which an overloaded server still answers at once
WARNING = re.compile(r'299 \S+ "((?:[^"\\]|\\.)*)"')


@dataclass(frozen=True)
class Reply:
    body: dict[str, Any]
    warnings: list[str]


@dataclass(frozen=True)
class _Call:
    method: str
    path: str
    query: Mapping[str, str]
    body: Any = None
    read_seconds: float = READ_SECONDS


class Transport:
    def __init__(self, context: str) -> None:
        self._context = context
        self._api: Any = None
        self._host = ""
        self._lock, self._locked_at = threading.Lock(), 0.0
        self.liveness = liveness.Liveness(self._probe, self._silence)

    @property
    def server(self) -> str:
        with self._signing() as api:
            return cast(str, api.configuration.host)

    def request(self, method: str, path: str, query: Mapping[str, str] = {}, body: Any = None) -> Reply:
        import kubernetes  # noqa: F401  (slow, and that must not count as the server's silence)

        return self.liveness.attend(partial(self._reply_to, _Call(method, path, query, body)))

    def stream(self, path: str, query: Mapping[str, str], silence_seconds: float) -> Iterator[dict[str, Any]]:
        with self._network_errors():
            opening = run_in_thread(
                partial(self._open, _Call("GET", path, query, None, silence_seconds), lambda: None)
            )
            if not wait([opening], PLUGIN_SECONDS + CONNECT_SECONDS + silence_seconds).done:
                raise _plugin_hangs()
            response = opening.result()
            try:
                for line in response:
                    self.liveness.heard()
                    if line.endswith(b"\n"):  # else the connection broke mid-event
                        yield json.loads(line)
            finally:
                response.close()

    def _reply_to(self, call: _Call, before_sending: Callable[[], None]) -> Reply:
        with self._network_errors():
            response = self._open(call, before_sending)
            try:
                return Reply(json.loads(response.data), _warnings(response))
            except ValueError as error:
                raise Unreachable(f"{self._host} does not answer like a Kubernetes API server.") from error

    def _probe(self, before_sending: Callable[[], None]) -> None:
        """Any reply will do, a refusal too."""
        with self._network_errors():
            self._send(_Call("GET", PROBED, {}, None, liveness.PROBE_SECONDS), before_sending).drain_conn()

    def _silence(self) -> Unreachable:
        if self._lock.locked() and time.monotonic() > self._locked_at + liveness.PROBE_SECONDS / 2:
            return _plugin_hangs()
        return Unreachable(f"The API server at {self._host} cannot be reached: it does not answer.")

    def _open(self, call: _Call, before_sending: Callable[[], None]) -> Any:
        try:
            return self._send(call, before_sending)
        except SignInFailed:
            # A token file, or a plugin's token with no expiry, is only read when the client is built.
            self._api = None
            return self._send(call, before_sending)

    def _send(self, call: _Call, before_sending: Callable[[], None]) -> Any:
        content_type = "application/merge-patch+json" if call.method == "PATCH" else "application/json"
        headers = {"Accept": "application/json", "Content-Type": content_type}
        query = list(call.query.items())
        with self._signing() as api:
            request = api.param_serialize(
                call.method, call.path, None, query, headers, call.body, auth_settings=["BearerToken"]
            )
        before_sending()
        response = api.call_api(*request, _request_timeout=(CONNECT_SECONDS, call.read_seconds)).response
        self.liveness.heard()
        if response.status >= HTTPStatus.MULTIPLE_CHOICES:
            raise _error_in(response)
        return response

    @contextmanager
    def _signing(self) -> Iterator[Any]:
        """One thread at a time, or each would run the credential plugin."""
        lock = self._lock
        if not lock.acquire(timeout=PLUGIN_SECONDS):
            if self._lock is lock:  # the client gives a plugin no time limit, so this one is left behind
                self._api, self._lock = None, threading.Lock()
            raise _plugin_hangs()
        try:
            self._locked_at = time.monotonic()
            self._api = api = self._api or build_api_client(self._context)
            self._host = api.configuration.host
            yield api
        finally:
            lock.release()

    @contextmanager
    def _network_errors(self) -> Iterator[None]:
        from kubernetes.client.exceptions import ApiException

        try:
            yield
        except (HTTPError, ApiException, OSError) as error:
            self._api = None  # the kubeconfig may have been corrected meanwhile
            cause = re.sub(r"^\S*Connection\S*(\(.*?\))?: ", "", " ".join(str(error).split()))
            raise Unreachable(f"The API server at {self._host} cannot be reached: {cause}") from error


def _plugin_hangs() -> SignInFailed:
    return SignInFailed(
        "The kubeconfig's credential plugin does not finish. Check that `kubectl` works with this context "
        "without asking for anything."
    )


def status_error(status: dict[str, Any], http_status: int) -> KubeError:
    message = str(status.get("message") or f"HTTP {http_status}")
    # When a credential plugin fails, the client only logs it and sends the request unsigned.
    if http_status == HTTPStatus.UNAUTHORIZED or '"system:anonymous"' in message:
        return SignInFailed(
            "The cluster did not accept adoptui's credentials. Check that `kubectl` works with this "
            "context, and sign in again if it uses a credential plugin.",
            status=http_status,
        )
    if http_status in (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE):  # as while it starts
        return Unreachable(f"The API server is not ready: {message}", status=http_status)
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
