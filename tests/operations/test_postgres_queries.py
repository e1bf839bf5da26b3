import threading

import psycopg

from tests.operations.installation import Installation
from tests.support.servers import sql
from tests.support.waiting import eventually

ADD = "from adoptui.clusters.models import Cluster; Cluster.objects.create(id=1, name='spare')"
REMOVE = """
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
Cluster.objects.get().unregister(Actor.system("test"))
"""
WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"


def shell(installation, script):
    installation.ok("shell", "--no-imports", "-c", script)


def test_a_cluster_is_removed_while_its_reading_is_written(on_postgres, migrated, tmp_path):
    variables = on_postgres(migrated)
    installation, url = Installation(tmp_path, **variables), variables["DATABASE_URL"]
    shell(installation, ADD)
    removal = threading.Thread(target=shell, args=[installation, REMOVE])

    with psycopg.connect(url) as reader:
        reader.execute("SELECT 1 FROM clusters_cluster FOR UPDATE")
        removal.start()
        eventually(lambda: sql(url, WAITING), "the removal to wait")
        reader.execute("INSERT INTO owners_clusterreading (cluster_id, error, due_at) VALUES (1, '', now())")
    removal.join()

    assert sql(url, "SELECT count(*) FROM clusters_cluster") == [(0,)]


CANCEL = """
from django.utils import timezone
from adoptui.audit.actors import Actor
from adoptui.inventory import scan_queue, scans
from adoptui.inventory.models import Account, Scan
account = Account.objects.create(name="shop", regions=["us-east-1"])
first, second = (scans.start_scan(actor=Actor("ann"), account=account) for _ in range(2))
assert scan_queue.waits()[second.pk].scan == first.pk
Scan.objects.update(appeared=1, started_at=timezone.now())
scans.cancel_scan(actor=Actor("ann"), scan=first)
assert (scan_queue.next_asked_for(), list(scans.cut_short())) == (second, [first])
Scan.objects.filter(pk=second.pk).update(state="done", started_at=timezone.now())
assert not scans.cut_short().exists()
"""


def test_scans_take_turns_and_are_cancelled(on_postgres, migrated, tmp_path):
    shell(Installation(tmp_path, **on_postgres(migrated)), CANCEL)
