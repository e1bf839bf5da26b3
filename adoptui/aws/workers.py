"""A thread pool that limits how many jobs call one service in one region at a time."""

import threading
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor

CALLS_PER_LANE = 8

Job = Callable[[], None]


class Workers:
    """Jobs over a lane's limit wait in its queue, not in a thread, so a busy service never holds up another.

    A job may submit more jobs, but must neither wait for them nor raise.
    """

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="aws")
        self._lock = threading.Lock()
        self._waiting: defaultdict[Hashable, deque[Job]] = defaultdict(deque)
        self._running: Counter[Hashable] = Counter()
        self._closed = False

    def submit(self, lane: Hashable, job: Job, limit: int = CALLS_PER_LANE) -> None:
        with self._lock:
            if self._closed:
                return
            self._waiting[lane].append(job)
            if self._running[lane] < limit:
                self._running[lane] += 1
                self._pool.submit(self._drain, lane)

    def close(self) -> None:
        """Drop the jobs that have not started. Those in flight end by themselves."""
        with self._lock:
            self._closed = True
            self._waiting.clear()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _drain(self, lane: Hashable) -> None:
        while job := self._next(lane):
            job()

    def _next(self, lane: Hashable) -> Job | None:
        with self._lock:
            if self._waiting[lane]:
                return self._waiting[lane].popleft()
            self._running[lane] -= 1
            return None
