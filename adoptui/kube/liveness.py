"""Tells a slow API server from a silent one, so that nobody waits out a long timeout for the second."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from adoptui.core.threads import run_in_thread
from adoptui.kube.errors import KubeError, Unreachable

QUIET_SECONDS = 1.0  # a request that has waited this long sets off a probe
PROBE_SECONDS = 8.0
GRACE_SECONDS = 1.0  # in which a server that is well answers a probe
VERDICT_SECONDS = 15.0
LOOK_SECONDS = 0.25

T = TypeVar("T")
# Calls its argument just before it sends anything.
Request = Callable[[Callable[[], None]], T]


class Liveness:
    def __init__(self, probe: Request[object], explain: Callable[[], Unreachable]) -> None:
        self.answered_at: datetime | None = None
        self._request, self._explain = probe, explain
        self._heard_at = 0.0
        self._probe: _Call | None = None
        self._lock = threading.Lock()

    def heard(self) -> None:
        self._heard_at, self.answered_at = time.monotonic(), datetime.now(UTC)

    @property
    def is_silent(self) -> bool:
        """Sooner than the verdict, for those who can do without this cluster."""
        probe = self._unanswered_probe()
        is_late = probe and probe.sent_at and time.monotonic() > probe.sent_at + GRACE_SECONDS
        return bool(is_late or self._has_failed())

    def attend(self, request: Request[T]) -> T:
        """Raises Unreachable once a probe has gone unanswered. The request may still be carried out."""
        if self._has_failed():
            probe = self._probe_once()
            wait([probe.outcome], probe.started_at + GRACE_SECONDS - time.monotonic())
            if self._heard_at < probe.started_at:
                raise self._explain()
        call = _Call(request)
        while not wait([call.outcome], LOOK_SECONDS).done:
            if self._has_failed():
                call.is_abandoned = True
                raise self._explain()
            if time.monotonic() > max(call.started_at, self._heard_at) + QUIET_SECONDS:
                self._probe_once()
        return cast(T, call.outcome.result())

    def _unanswered_probe(self) -> "_Call | None":
        probe = self._probe
        if probe is None or self._heard_at >= probe.started_at:
            return None
        return probe if time.monotonic() < probe.started_at + PROBE_SECONDS + VERDICT_SECONDS else None

    def _has_failed(self) -> bool:
        probe = self._unanswered_probe()
        return bool(probe and (probe.follows_failure or time.monotonic() > probe.started_at + PROBE_SECONDS))

    def _probe_once(self) -> "_Call":
        with self._lock:
            probe = self._unanswered_probe()
            has_failed = self._has_failed()
            is_over = probe and (probe.outcome.done() or time.monotonic() > probe.started_at + PROBE_SECONDS)
            if probe is None or (has_failed and is_over):
                probe = self._probe = _Call(self._request, follows_failure=has_failed)
            return probe


class _Call:
    """A request on a thread of its own, which its caller can walk away from."""

    def __init__(self, request: Request[Any], *, follows_failure: bool = False) -> None:
        self.started_at, self.sent_at = time.monotonic(), 0.0
        self.follows_failure, self.is_abandoned = follows_failure, False
        self.outcome = run_in_thread(lambda: request(self._before_sending))

    def _before_sending(self) -> None:
        if self.is_abandoned:  # a write must not arrive long after its job has given up
            raise KubeError("The request was given up before it was sent.")
        self.sent_at = time.monotonic()
