from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from adoptui.core.rows import save_fields
from adoptui.inventory.models import Account
from tests.api.replies import faults, message
from tests.api.rows import a_cluster, a_resource, a_scan, an_account, an_adoption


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


def gauges(api):
    response = api.get("/metrics", headers={"Accept": "text/plain;version=0.0.4;q=0.5,*/*;q=0.1"})
    return {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(response.text)
        for sample in family.samples
    }


def test_metrics_count_each_state_and_the_due_jobs(api):
    an_adoption("a", state="adopted")
    an_adoption("b", state="adopted", due_at=timezone.now() + timedelta(hours=1))
    an_adoption("c", due_at=timezone.now() - timedelta(hours=1))
    a_resource()
    a_scan(state="partial")

    values = gauges(api)

    assert values["adoptui_adoptions", "failed"] == values["adoptui_oldest_due_job_age_seconds", "batch"] == 0
    assert {series: value for series, value in values.items() if value} == {
        ("adoptui_adoptions", "adopted"): 2,
        ("adoptui_adoptions", "queued"): 1,
        ("adoptui_resources", "adopted"): 2,
        ("adoptui_resources", "queued"): 1,
        ("adoptui_resources", "unadopted"): 1,
        ("adoptui_scans", "partial"): 1,
        ("adoptui_due_jobs", "adoption"): 1,
        ("adoptui_oldest_due_job_age_seconds", "adoption"): pytest.approx(3600, abs=300),
        ("adoptui_cluster_up", "main.eu"): 1,
    }


@pytest.mark.parametrize(("states", "success"), [(["failed", "done"], 1), (["done", "partial"], 0)])
def test_metrics_tell_how_the_last_scan_ended_and_when_the_next_is_due(api, states, success):
    ended_at = timezone.now().replace(microsecond=0)
    for state in states:
        a_scan(state=state, finished_at=ended_at)
    a_scan(state="running")
    Account.objects.update(full_scan_ended_at=ended_at, scan_interval_hours=2)

    values = gauges(api)

    assert values["adoptui_last_scan_success", "shop.prod"] == success
    assert values["adoptui_next_scan_timestamp_seconds", "shop.prod"] == ended_at.timestamp() + 7200


def test_metrics_tell_that_a_cluster_is_away_but_not_why_or_where(api):
    save_fields(a_cluster(), error="https://private.invalid refused", server="https://private.invalid")
    save_fields(an_account(), external_id="private", role_arn="private", profile="private")

    assert gauges(api)["adoptui_cluster_up", "main.eu"] == 0
    assert "private" not in api.get("/metrics").text
