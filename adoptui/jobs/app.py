"""The Celery application, and the wake-up call that services send through it."""

import logging
from functools import cache, partial
from typing import Any

from celery import Celery
from django.conf import settings
from django.db import transaction

ADVANCE_ADOPTION = "adoptions.advance"
ADVANCE_BATCH = "batches.advance"
ADVANCE_FOLDER = "repositories.advance"
ATTACH = "adoptions.attach"
CHECK_CLUSTER = "clusters.check"
CHECK_LOST_CLUSTERS = "clusters.check_lost"
QUEUE_DUE_SCANS = "scans.queue_due"
READ_SETTINGS = "adoptions.read_settings"
RUN_RULE = "rules.run"
RUN_SCAN = "scans.run"
SEND_NOTIFICATION = "notifications.send"
SWEEP = "jobs.sweep"
WORK_OUT_PLAN = "batches.work_out_plan"
SWEEP_SECONDS = 1.0
QUEUE_DUE_SCANS_SECONDS = 30.0
SCHEDULE = {SWEEP: SWEEP_SECONDS, QUEUE_DUE_SCANS: QUEUE_DUE_SCANS_SECONDS, CHECK_LOST_CLUSTERS: 10.0}
BROKER_SECONDS = 2

logger = logging.getLogger(__name__)


@cache
def celery_app() -> Celery:
    app = Celery("adoptui", fixups=[], set_as_current=False)
    app.conf.update(
        beat_schedule={
            task: {"task": task, "schedule": seconds, "options": {"expires": 10}}
            for task, seconds in SCHEDULE.items()
        },
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_ignore_result=True,
        task_publish_retry=False,  # the sweeper covers a broker that is down
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
        **_broker(),
    )
    return app


def wake(task: str, row_id: object) -> None:
    """Tell a worker about a row, once the transaction that made it due has committed."""
    transaction.on_commit(partial(_send, task, str(row_id)))


def _send(task: str, row_id: str) -> None:
    try:
        celery_app().send_task(task, args=[row_id])
    except Exception as error:  # each transport has errors of its own
        logger.warning("The broker took no message, so %s waits for the scheduler: %s", task, error)


def _broker() -> dict[str, Any]:
    if settings.BROKER_URL:
        # A request that wakes a job must not wait for a broker that is away.
        patience = {
            "max_retries": 0,
            "socket_connect_timeout": BROKER_SECONDS,
            "socket_timeout": BROKER_SECONDS,
        }
        return {"broker_url": settings.BROKER_URL, "broker_transport_options": patience}
    folder = settings.DATA_DIR / "broker"
    return {
        "broker_url": "filesystem://localhost",
        "broker_transport": "adoptui.jobs.broker:Transport",
        "broker_transport_options": {
            "data_folder_in": str(folder),
            "data_folder_out": str(folder),
            "control_folder": str(folder),
            "polling_interval": 0.01,
        },
    }
