"""List, then watch, for ever: through disconnects, expired versions and silent connections."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus

from adoptui.kube.client import KubeClient, path_of
from adoptui.kube.errors import KubeError
from adoptui.kube.transport import status_error
from adoptui.mechanisms import ApiKind, KubeObject

WATCH_SECONDS = 60
SILENCE_MARGIN_SECONDS = 10
FIRST_PAUSE_SECONDS = 0.25
MAX_PAUSE_SECONDS = 8


@dataclass(frozen=True)
class Listed:
    objects: list[KubeObject]


@dataclass(frozen=True)
class Changed:
    obj: KubeObject
    deleted: bool


@dataclass(frozen=True)
class Interrupted:
    error: KubeError


Event = Listed | Changed | Interrupted


def follow(client: KubeClient, kind: ApiKind, selector: str, stop: threading.Event) -> Iterator[Event]:
    pause = FIRST_PAUSE_SECONDS
    while not stop.is_set():
        try:
            kind = client.served(kind) or kind
            objects, version = client.list_all(kind, selector)
            yield Listed(objects)
            for change in _changes(client, kind, selector, version, stop):
                pause = FIRST_PAUSE_SECONDS
                if change:
                    yield change
        except KubeError as error:
            if error.status != HTTPStatus.GONE:
                yield Interrupted(error)
            stop.wait(pause)
            pause = min(pause * 2, MAX_PAUSE_SECONDS)


def _changes(
    client: KubeClient, kind: ApiKind, selector: str, version: str, stop: threading.Event
) -> Iterator[Changed | None]:
    """Yields None for a bookmark, which shows only that the stream is healthy."""
    while not stop.is_set():
        query = {
            "watch": "true",
            "allowWatchBookmarks": "true",
            "labelSelector": selector,
            "resourceVersion": version,
            "timeoutSeconds": str(WATCH_SECONDS),
        }
        for event in client.transport.stream(path_of(kind), query, WATCH_SECONDS + SILENCE_MARGIN_SECONDS):
            obj = event["object"]
            if stop.is_set():
                return
            if event["type"] == "ERROR":
                raise status_error(obj, obj.get("code", 0))
            version = obj["metadata"]["resourceVersion"]
            yield None if event["type"] == "BOOKMARK" else Changed(obj, deleted=event["type"] == "DELETED")
        stop.wait(FIRST_PAUSE_SECONDS)  # a server that is shutting down closes each watch at once
