import threading

from adoptui.clusters.models import Cluster
from adoptui.jobs.app import celery_app
from adoptui.owners import keys
from adoptui.owners.kubernetes import readings

from .base import task

WAKE_DUE = "owners.wake_due"
WAKE_DUE_SECONDS = 30.0
CLUSTERS_AT_ONCE = 2  # the other worker threads stay free for adoptions

_slots = threading.Semaphore(CLUSTERS_AT_ONCE)

celery_app().conf.beat_schedule[WAKE_DUE] = {
    "task": WAKE_DUE,
    "schedule": WAKE_DUE_SECONDS,
    "options": {"expires": 10},
}


@task(WAKE_DUE)
def wake_due() -> None:
    readings.wake_due()


@task(readings.READ_CLUSTER)
def read_cluster(cluster_id: str) -> None:
    if not _slots.acquire(blocking=False):
        return  # it stays due
    try:
        for cluster in Cluster.objects.filter(pk=cluster_id):
            readings.read_if_due(cluster)
    finally:
        _slots.release()


@task(readings.READ_FAMILY)
def read_family(cluster_and_family: str) -> None:
    cluster_id, family = cluster_and_family.split()
    if not _slots.acquire(blocking=False):
        return  # the schedule gets to it
    try:
        for cluster in Cluster.objects.filter(pk=cluster_id):
            readings.read_cluster(cluster, keys.types_in({family}))
    finally:
        _slots.release()
