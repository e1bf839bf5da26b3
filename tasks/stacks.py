import threading

from adoptui.jobs.app import celery_app
from adoptui.jobs.leases import due
from adoptui.stacks import backends
from adoptui.stacks.models import StateBackend
from adoptui.stacks.progress import progress

from .base import task

CHECK_BACKENDS = "stacks.check_backends"
REBUILD_HISTORY = "stacks.rebuild_history"

_checking = threading.Lock()  # one thread, so that the others stay free for adoptions

for name, seconds in ((CHECK_BACKENDS, 30.0), (REBUILD_HISTORY, 600.0)):
    celery_app().conf.beat_schedule[name] = {"task": name, "schedule": seconds, "options": {"expires": 10}}


@task(CHECK_BACKENDS)
def check_backends() -> None:
    if not _checking.acquire(blocking=False):
        return  # they stay due
    try:
        for pk in list(due(StateBackend.objects.order_by("due_at")).values_list("pk", flat=True)):
            backends.check_if_due(pk)
    finally:
        _checking.release()


@task(REBUILD_HISTORY)
def rebuild_history() -> None:
    """So that the day's first visitor of the overview need not wait for it."""
    progress()
