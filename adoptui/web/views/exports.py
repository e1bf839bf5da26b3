"""Downloads of what Git should hold."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from adoptui.adoptions.delivery.downloads import download_cluster
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Forbidden, Refused
from adoptui.web.guards import PageRequest


@require_safe
def cluster_export(request: PageRequest, name: str) -> HttpResponseBase:
    cluster = get_object_or_404(Cluster, name=name)
    return send(
        request, lambda: download_cluster(cluster, request.GET, request.user), reverse("web:connections")
    )


def send(request: PageRequest, make: Callable[[], StreamingHttpResponse], page: str) -> HttpResponseBase:
    """A refusal is told on `page`."""
    try:
        return make()
    except Forbidden as refusal:
        raise PermissionDenied(str(refusal)) from refusal
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(page)
