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
