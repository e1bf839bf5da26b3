"""Prometheus gauges, read from the database, so that every web process reports the same."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Count, QuerySet
from drf_spectacular.utils import extend_schema
from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from adoptui.adoptions.models import Adoption, State
from adoptui.inventory.filters import STATES as RESOURCE_STATES
from adoptui.inventory.models import Resource, Scan, ScanState
from adoptui.inventory.scans import runnable
from adoptui.jobs.leases import due


class Gauges:
    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield _by_state("adoptions", Adoption.objects.all(), State.values)
        yield _by_state("resources", Resource.objects.all(), RESOURCE_STATES)
        yield _by_state("scans", Scan.objects.all(), ScanState.values)
        jobs = GaugeMetricFamily("adoptui_due_jobs", "Jobs that wait for a worker.", labels=["kind"])
        jobs.add_metric(["adoption"], due(Adoption.objects.all()).count())
        jobs.add_metric(["scan"], due(runnable()).count())
        yield jobs


def _by_state(noun: str, rows: QuerySet[Any], states: Iterable[str]) -> GaugeMetricFamily:
    counts = dict(rows.order_by().values_list("state").annotate(Count("pk")))
    gauge = GaugeMetricFamily(f"adoptui_{noun}", f"{noun.capitalize()} in each state.", labels=["state"])
    for state, count in (dict.fromkeys(states, 0) | counts).items():
        gauge.add_metric([state], count)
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
