"""Reads of a cluster that many adoptions share, kept for a few seconds. None means absent or forbidden."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from threading import Lock
from typing import Any, TypeVar

from cachetools import TLRUCache, cached
from cachetools.keys import hashkey

from adoptui.kube import DEPLOYMENTS, KubeClient, KubeError
from adoptui.mechanisms import ApiKind, KubeObject
from adoptui.mechanisms.reach import ROLE_SELECTORS

KEPT_SECONDS = 5.0
MAX_KEPT = 1024

T = TypeVar("T")

_cache: TLRUCache[Any, Any] = TLRUCache(MAX_KEPT, ttu=lambda key, value, now: now + KEPT_SECONDS)
_lock = Lock()


@cached(_cache, partial(hashkey, "deployments"), _lock)
def deployments(client: KubeClient) -> list[KubeObject] | None:
    return _if_visible(lambda: client.list_all(DEPLOYMENTS)[0])


@cached(_cache, partial(hashkey, "role selectors"), _lock)
def role_selectors(client: KubeClient) -> list[KubeObject] | None:
    return _if_visible(lambda: client.list_all(ROLE_SELECTORS)[0])


@cached(_cache, partial(hashkey, "service account"), _lock)
def service_account(client: KubeClient, namespace: str, name: str) -> KubeObject | None:
    return _if_visible(lambda: client.service_account(namespace, name))


@cached(_cache, partial(hashkey, "provider config"), _lock)
def provider_config(client: KubeClient, kind: ApiKind, namespace: str, name: str) -> KubeObject | None:
    """None only if it is absent: a refusal raises KubeError."""
    return client.get(kind, namespace, name)


@cached(_cache, partial(hashkey, "crd"), _lock)
def crd(client: KubeClient, kind: ApiKind) -> KubeObject | None:
    return _if_visible(lambda: client.crd(kind))


def forget() -> None:
    with _lock:
        _cache.clear()


def _if_visible(read: Callable[[], T]) -> T | None:
    try:
        return read()
    except KubeError as error:
        if error.is_transient or error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
            raise
        return None
