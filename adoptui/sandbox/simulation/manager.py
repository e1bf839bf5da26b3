"""Lists and watches each kind, and calls its reconciler as controller-runtime would."""

import logging
import threading
from collections import Counter
from collections.abc import Hashable, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol
from urllib.parse import quote

from adoptui.sandbox.deployments import DEPLOYMENTS, restart_of
from adoptui.sandbox.kinds import Kind
from adoptui.sandbox.kube import Json, KubeClient, KubeError
from adoptui.sandbox.simulation.live_object import LiveObject
from adoptui.sandbox.simulation.work_queue import WorkQueue
from adoptui.sandbox.steering import ATTENDED_SELECTOR, UNATTENDED_LABEL

WORKERS = 4
FIRST_RETRY_SECONDS = 0.2
LAST_RETRY_SECONDS = 1000
RECONNECT_SECONDS = 1
MISSING_CRD_SECONDS = 3

logger = logging.getLogger(__name__)


class TryAgain(Exception):
    """Reconcile this object again, after a delay that grows each time."""


class Reconciler(Protocol):
    wakes_on_annotations: bool

    def reconcile(self, cr: LiveObject) -> None: ...


class Address(NamedTuple):
    kind: Kind
    namespace: str | None
    name: str


class Manager:
    """Closes the client when it stops, which is what ends the watches."""

    def __init__(self, kube: KubeClient, reconcilers: Mapping[Kind, Reconciler]) -> None:
        self._kube = kube
        self._reconcilers = reconcilers
        self._queue: WorkQueue[Address] = WorkQueue()
        self._failures: Counter[Address] = Counter()
        self._last_seen: dict[Address, Hashable] = {}
        self._restarted: set[Address] = set()  # the queue merges a restart with any other reason
        self._stopping = threading.Event()
        self._threads = [
            *(threading.Thread(target=self._follow, args=[kind], daemon=True) for kind in reconcilers),
            threading.Thread(target=self._follow_restarts, daemon=True),
            *(threading.Thread(target=self._work, daemon=True) for _ in range(WORKERS)),
        ]

    def __enter__(self) -> "Manager":
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._queue.close()
        self._kube.close()
        for thread in self._threads:
            thread.join()

    def _follow(self, kind: Kind) -> None:
        path = f"{kind.path()}?labelSelector={quote(ATTENDED_SELECTOR)}"
        while not self._stopping.is_set():
            try:
                listing = self._kube.get(path)
                if listing is None:
                    self._stopping.wait(MISSING_CRD_SECONDS)
                    continue
                for body in listing["items"]:
                    self._notice(kind, body)
                for event in self._kube.watch(path, listing["metadata"]["resourceVersion"]):
                    if event["type"] == "ERROR":
                        break
                    self._notice(kind, event["object"], is_gone=event["type"] == "DELETED")
            except KubeError as error:
                logger.debug("The watch on %s ended: %s", kind.crd_name, error)
            self._stopping.wait(RECONNECT_SECONDS)

    def _follow_restarts(self) -> None:
        """A controller that starts reconciles every object of its kinds."""
        known: dict[str, str] = {}
        while not self._stopping.wait(RECONNECT_SECONDS):
            with suppress(KubeError):
                for group, stamp in filter(None, map(restart_of, self._kube.items(DEPLOYMENTS))):
                    if known.get(group) != stamp:
                        known[group] = stamp
                        for address in [a for a in list(self._last_seen) if a.kind.group == group]:
                            self._restarted.add(address)
                            self._queue.add(address)

    def _notice(self, kind: Kind, body: Json, *, is_gone: bool = False) -> None:
        metadata = body["metadata"]
        address = Address(kind, metadata.get("namespace"), metadata["name"])
        if is_gone:
            self._last_seen.pop(address, None)
            self._failures.pop(address, None)
            return
        annotations = metadata.get("annotations", {}) if self._reconcilers[kind].wakes_on_annotations else {}
        seen = (metadata["uid"], metadata["generation"], frozenset(annotations.items()))
        if self._last_seen.get(address) != seen:
            self._last_seen[address] = seen
            self._queue.add(address)

    def _work(self) -> None:
        while address := self._queue.take():
            try:
                self._reconcile(address)
                self._failures.pop(address, None)
            except Exception as error:
                if not _is_routine(error):
                    logger.exception("The simulated controller failed on %s", address)
                delay = FIRST_RETRY_SECONDS * 2 ** min(self._failures[address], 16)
                self._failures[address] += 1
                self._queue.add(address, min(delay, LAST_RETRY_SECONDS))
            self._queue.done(address)

    def _reconcile(self, address: Address) -> None:
        body = self._kube.get(address.kind.path(address.namespace, address.name))
        if after_restart := address in self._restarted:
            self._restarted.discard(address)
        if body and UNATTENDED_LABEL not in body["metadata"].get("labels", {}):
            cr = LiveObject(self._kube, address.kind, body, after_restart=after_restart)
            self._reconcilers[address.kind].reconcile(cr)


def _is_routine(error: Exception) -> bool:
    """As opposed to a fault in the simulation: a conflict, a deletion, a denial or an outage."""
    if isinstance(error, KubeError):
        return error.status not in (400, 422) or "admission webhook" in str(error)
    return isinstance(error, TryAgain)
