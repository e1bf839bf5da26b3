"""A small JSON client for the sandbox's API server. It reads no kubeconfig but the one it is given."""

import json
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from kubernetes.client import ApiClient, Configuration
from kubernetes.config import load_kube_config
from urllib3 import BaseHTTPResponse, Timeout
from urllib3.exceptions import HTTPError

Json = dict[str, Any]

CONNECT_SECONDS = 3
READ_SECONDS = 60
WATCH_SECONDS = 300
POOL_SIZE = 128  # each watch holds a connection


class KubeError(Exception):
    """The API server refused a request. `status` is 0 if it did not answer."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"{status or 'No answer'}: {message}")
        self.status = status


class KubeClient:
    def __init__(self, kubeconfig: Path) -> None:
        configuration = Configuration()
        load_kube_config(str(kubeconfig), client_configuration=configuration, persist_config=False)
        configuration.proxy = None
        configuration.connection_pool_maxsize = POOL_SIZE
        self.url: str = configuration.host
        self._configuration = configuration
        self._pool = ApiClient(configuration).rest_client.pool_manager
        self._watches: set[BaseHTTPResponse] = set()
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> "KubeClient":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Also ends the watches that other threads are reading."""
        with self._lock:
            self._closed = True
            for response in self._watches:
                if connected := getattr(response.connection, "sock", None):
                    with suppress(OSError):
                        socket.socket.shutdown(connected, socket.SHUT_RDWR)  # below TLS, which is in use
        self._pool.clear()

    def is_ready(self) -> bool:
        try:
            self._request("GET", "/readyz")
        except KubeError:
            return False
        return True

    def get(self, path: str) -> Json | None:
        return self._unless_missing("GET", path)

    def items(self, path: str) -> list[Json]:
        return cast(list[Json], (self.get(path) or {}).get("items", []))

    def create(self, path: str, body: Json) -> Json:
        return cast(Json, self._request("POST", path, body).json())

    def patch(self, path: str, body: Json) -> Json:
        return cast(Json, self._request("PATCH", path, body).json())

    def delete(self, path: str) -> Json | None:
        return self._unless_missing("DELETE", path)

    def watch(self, path: str, resource_version: str) -> Iterator[Json]:
        query = f"watch=true&resourceVersion={resource_version}&timeoutSeconds={WATCH_SECONDS}"
        response = self._request("GET", f"{path}{'&' if '?' in path else '?'}{query}", stream=True)
        try:
            with self._lock:
                if self._closed:
                    return
                self._watches.add(response)
            yield from map(json.loads, response)
        except (HTTPError, ValueError) as error:
            raise KubeError(0, str(error)) from error
        finally:
            with self._lock:
                self._watches.discard(response)
            response.close()

    def _unless_missing(self, method: str, path: str) -> Json | None:
        try:
            return cast(Json | None, self._request(method, path).json())
        except KubeError as error:
            if error.status == 404:
                return None
            raise

    def _request(self, method: str, path: str, body: Json | None = None, *, stream: bool = False) -> Any:
        schemes: Any = self._configuration.auth_settings()
        headers = {scheme["key"]: scheme["value"] for scheme in schemes.values()}
        headers["Content-Type"] = "application/merge-patch+json" if method == "PATCH" else "application/json"
        try:
            response = self._pool.request(
                method,
                self.url + path,
                body=None if body is None else json.dumps(body),
                headers=headers,
                timeout=Timeout(
                    connect=CONNECT_SECONDS, read=READ_SECONDS + (WATCH_SECONDS if stream else 0)
                ),
                retries=False,
                preload_content=not stream,
            )
        except HTTPError as error:
            raise KubeError(0, str(error)) from error
        if response.status >= 400:
            raise KubeError(response.status, response.data.decode(errors="replace"))
        return response


def annotations_of(obj: Json) -> dict[str, str]:
    return obj["metadata"].get("annotations") or {}
