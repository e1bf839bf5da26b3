from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from tests.api.replies import faults, message
from tests.api.rows import a_resource, a_scan, an_adoption


def test_a_database_that_lacks_a_migration_is_not_ready(anonymous):
    MigrationRecorder(connection).record_unapplied("audit", "0001_initial")

    response = anonymous.get("/readyz")

    assert faults(response, 503) == [("not_ready", "")]
    assert "migrate" in message(response)


def test_without_its_database_the_server_is_alive_but_not_ready(anonymous):
    def refuse(*query):
        raise OperationalError("connection to db.internal refused")

    with connection.execute_wrapper(refuse):
        alive, ready = anonymous.get("/healthz"), anonymous.get("/readyz")

    assert alive.status_code == 200
    assert faults(ready, 503) == [("not_ready", "")]
    assert "db.internal" not in message(ready)


def test_metrics_count_each_state_and_the_due_jobs(api):
    an_adoption("a", state="adopted")
    an_adoption("b", state="adopted")
    an_adoption("c", due_at=timezone.now())
    a_resource()
    a_scan(state="partial")

    response = api.get("/metrics", headers={"Accept": "text/plain;version=0.0.4;q=0.5,*/*;q=0.1"})

    values = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }
    assert values["adoptui_adoptions", "failed"] == 0
    assert {series: value for series, value in values.items() if value} == {
        ("adoptui_adoptions", "adopted"): 2,
        ("adoptui_adoptions", "queued"): 1,
        ("adoptui_resources", "adopted"): 2,
        ("adoptui_resources", "queued"): 1,
        ("adoptui_resources", "unadopted"): 1,
        ("adoptui_scans", "partial"): 1,
        ("adoptui_due_jobs", "adoption"): 1,
    }
