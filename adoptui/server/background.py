"""The Celery worker, the scheduler and the tracker, as threads of one process."""

import threading

from celery.beat import EmbeddedService
from celery.worker import state as worker_state

from adoptui.adoptions.status.watcher import track
from adoptui.core import processes
from adoptui.jobs import lanes
from adoptui.jobs.app import SWEEP_SECONDS, celery_app

# Importing registers the tasks. mypy knows them as the top-level `tasks`.
from adoptui.tasks import (  # type: ignore[attr-defined]  # noqa: F401
    adoptions,
    batches,
    clusters,
    notifications,
    owners,
    repositories,
    rules,
    scans,
    stacks,
    sweeper,
)

WORKER_THREADS = 16  # more than all other lanes and one cluster's can fill
STOP_SECONDS = 10


class Background:
    def __init__(self) -> None:
        app = celery_app()
        app.set_default()
        worker = app.WorkController(
            pool_cls="threads",
            concurrency=WORKER_THREADS,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        )
        self._stop = threading.Event()
        self._worker = threading.Thread(target=worker.start, name="worker", daemon=True)
        self._scheduler = EmbeddedService(
            app, max_interval=SWEEP_SECONDS, thread=True, scheduler_cls="celery.beat:Scheduler"
        )
        tracker = threading.Thread(target=track, args=[self._stop], name="tracker", daemon=True)
        self._threads = [self._worker, self._scheduler, tracker]

    def start(self) -> None:
        processes.tune_for_serving()
        for thread in self._threads:
            thread.start()

    def is_alive(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def stop(self) -> None:
        self._stop.set()
        self._scheduler.service.stop()
        worker_state.should_stop = 0  # what Celery's own signal handlers set
        lanes.stopping.set()
        scans.interrupt_scans()
        self._worker.join(STOP_SECONDS)
