"""Prometheus gauges, read from the database, so that every web process reports the same."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django.db.models import Count, Max, Min, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from adoptui.adoptions.drift.filters import WILL_REVERT
from adoptui.adoptions.evidence.report import count_verdicts
from adoptui.adoptions.models import Adoption, Drift
from adoptui.adoptions.states import ENDED, Mode, State
from adoptui.batches.models import Batch
from adoptui.clusters.models import Cluster
from adoptui.inventory.filters import STATES as RESOURCE_STATES
from adoptui.inventory.models import Account, Resource, Scan, ScanState
from adoptui.inventory.scan_queue import runnable
from adoptui.jobs.leases import due
from adoptui.notifications.models import DeliveryState, Notification


class Gauges:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield _by_state("adoptions", Adoption.objects.all(), State.values)
        yield _by_state("resources", Resource.objects.all(), RESOURCE_STATES)
        yield _by_state("scans", Scan.objects.all(), ScanState.values)
        yield _by_state("notifications", Notification.objects.all(), DeliveryState.values)
        verdicts = count_verdicts(Adoption.objects.exclude(state__in=ENDED))
        yield _gauge("evidence", "Active adoptions, by their latest handover.", "verdict", verdicts)
        yield from _drift()
        yield from _queues()
        yield from _latest_scans()
        up = {name: not error for name, error in Cluster.objects.values_list("name", "error")}
        yield _gauge("cluster_up", "0 if the last check or watch failed.", "cluster", up)


def _by_state(noun: str, rows: QuerySet[Any], states: Iterable[str]) -> GaugeMetricFamily:
    counts = dict.fromkeys(states, 0) | dict(rows.order_by().values_list("state").annotate(Count("pk")))
    return _gauge(noun, f"{noun.capitalize()} in each state.", "state", counts)


def _drift() -> Iterator[GaugeMetricFamily]:
    drifted = Adoption.objects.filter(drifted=True).order_by().values_list("mode").annotate(Count("pk"))
    by_mode = dict.fromkeys(Mode.values, 0) | dict(drifted)
    yield _gauge("drifted_adoptions", "Adoptions with a setting that has drifted.", "mode", by_mode)
    fields = Drift.objects.aggregate(
        true=Count("pk", filter=WILL_REVERT), false=Count("pk", filter=~WILL_REVERT)
    )
    yield _gauge("drifted_fields", "Settings that have drifted.", "will_revert", fields)


def _queues() -> Iterator[GaugeMetricFamily]:
    jobs: dict[str, QuerySet[Any]] = {
        "adoption": Adoption.objects.all(),
        "batch": Batch.objects.all(),
        "notification": Notification.objects.all(),
        "scan": runnable(),
    }
    depths, ages = {}, {}
    for kind, rows in jobs.items():
        waiting = due(rows).aggregate(count=Count("pk"), since=Min("due_at"))
        depths[kind] = waiting["count"]
        ages[kind] = (timezone.now() - waiting["since"]).total_seconds() if waiting["since"] else 0
    yield _gauge("due_jobs", "Jobs that wait for a worker.", "kind", depths)
    yield _gauge("oldest_due_job_age_seconds", "How long the first of those has been due.", "kind", ages)


def _latest_scans() -> Iterator[GaugeMetricFamily]:
    ended = Scan.objects.exclude(finished_at=None).exclude(state=ScanState.CANCELLED).order_by()
    latest = Scan.objects.filter(pk__in=ended.values("account").annotate(last=Max("pk")).values("last"))
    done = {name: state == ScanState.DONE for name, state in latest.values_list("account__name", "state")}
    yield _gauge("last_scan_success", "0 if the last scan failed, or was partial.", "account", done)
    due_at = {row.name: row.next_scan_at.timestamp() for row in Account.objects.all() if row.next_scan_at}
    yield _gauge("next_scan_timestamp_seconds", "When the scheduled scan is due.", "account", due_at)


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"adoptui_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], float(value))
    return gauge


class PrometheusText(BaseRenderer):
    media_type = "text/plain"
    format = "txt"

    def render(self, data: Gauges, *args: Any, **kwargs: Any) -> bytes:
        return generate_latest(data)


@extend_schema(exclude=True)
class Metrics(APIView):
    renderer_classes = (PrometheusText,)

    def get(self, request: Request) -> Response:
        return Response(Gauges(), content_type="text/plain; version=0.0.4; charset=utf-8")
