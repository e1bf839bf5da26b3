import threading
from collections import defaultdict

from adoptui.clusters import reachability, services
from adoptui.clusters.models import Cluster
from adoptui.jobs.app import CHECK_CLUSTER, CHECK_LOST_CLUSTERS

from .base import task

# An unreachable cluster holds one worker thread, however many pages ask about it.
_checking: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


@task(CHECK_LOST_CLUSTERS)
def check_lost_clusters() -> None:
    reachability.check_lost()


@task(CHECK_CLUSTER)
def check_cluster(cluster_id: str) -> None:
    if not _checking[cluster_id].acquire(blocking=False):
        return
    try:
        for cluster in Cluster.objects.filter(pk=cluster_id):
            services.check_cluster(cluster, routine=True)
    finally:
        _checking[cluster_id].release()
