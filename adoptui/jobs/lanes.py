"""Keeps one kind of work, or one cluster's, from taking all of a worker's threads."""

import logging
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable

from django.db import close_old_connections

from adoptui.core.outages import log_failure

logger = logging.getLogger(__name__)

Job = Callable[[str], None]

stopping = threading.Event()


class Lanes:
    """Runs a job for `width` rows of a lane at most. A row that waits is unclaimed, so any worker's."""

    def __init__(self, job: Job, width: int) -> None:
        self._job, self._width = job, width
        self._waiting: defaultdict[Hashable, dict[str, None]] = defaultdict(dict)  # in order, once each
        self._busy: Counter[Hashable] = Counter()
        self._lock = threading.Lock()

    def run(self, row_id: str, lane: Hashable = None) -> None:
        """Returns at once if the lane is full. The threads in it then take the row up."""
        with self._lock:
            self._waiting[lane][row_id] = None
            if self._busy[lane] == self._width:
                return
            self._busy[lane] += 1
        while taken := self._take(lane):
            run_guarded(self._job, taken)

    def _take(self, lane: Hashable) -> str | None:
        with self._lock:
            waiting = self._waiting[lane]
            if not waiting or stopping.is_set():
                self._busy[lane] -= 1
                return None
            row_id = next(iter(waiting))
            del waiting[row_id]
            return row_id


def run_guarded(job: Callable[..., None], *arguments: str) -> None:
    """Like a request, a job never starts on a broken connection. If it fails, its row stays due."""
    try:
        close_old_connections()
        job(*arguments)
    except Exception as error:
        log_failure(logger, " ".join(["The job", job.__name__, *arguments]), error)
