"""A queue of delayed work that holds each item once, and never gives it to two workers at a time."""

import heapq
import itertools
import threading
import time
from collections.abc import Hashable
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)


class WorkQueue(Generic[Item]):
    def __init__(self) -> None:
        self._due: dict[Item, float] = {}
        self._heap: list[tuple[float, int, Item]] = []  # entries that disagree with _due are stale
        self._taken: set[Item] = set()
        self._order = itertools.count()
        self._changed = threading.Condition()
        self._closed = False

    def add(self, item: Item, delay_seconds: float = 0) -> None:
        due = time.monotonic() + delay_seconds
        with self._changed:
            if item not in self._due or due < self._due[item]:
                self._due[item] = due
                self._schedule(item)

    def take(self) -> Item | None:
        """Waits for an item that is due. None once the queue is closed."""
        with self._changed:
            while not self._closed:
                wait = self._heap[0][0] - time.monotonic() if self._heap else None
                if wait is None or wait > 0:
                    self._changed.wait(wait)
                    continue
                due, _, item = heapq.heappop(self._heap)
                if self._due.get(item) == due and item not in self._taken:
                    del self._due[item]
                    self._taken.add(item)
                    return item
        return None

    def done(self, item: Item) -> None:
        with self._changed:
            self._taken.remove(item)
            if item in self._due:
                self._schedule(item)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _schedule(self, item: Item) -> None:
        heapq.heappush(self._heap, (self._due[item], next(self._order), item))
        self._changed.notify_all()
