"""Tries one connection. Each is a request of its own, so that a dead one holds up nothing else."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from adoptui.access.models import Role
from adoptui.aws import AwsError
from adoptui.clusters import services as clusters
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.inventory import accounts
from adoptui.inventory.models import Account
from adoptui.web.forms.connections import home_region
from adoptui.web.guards import PageRequest, View, role_required


def connection_check(check: Callable[..., dict[str, Any]]) -> View:
    """`check` returns the `account` or `cluster` that it reached, or an `error`."""

    @require_POST
    @role_required(Role.ADMIN)
    @wraps(check)
    def view(request: PageRequest, **parameters: Any) -> HttpResponse:
        try:
            finding = check(request, **parameters)
        except (Refused, AwsError) as failure:
            finding = {"error": str(failure)}
        if request.htmx:
            return render(request, "web/connections/finding.html", finding)
        if error := finding.get("error"):
            messages.error(request, error)
        else:
            messages.success(request, "The connection works.")
        return redirect("web:connections")

    return view


@connection_check
def check_profile(request: PageRequest) -> dict[str, Any]:
    profile = request.POST.get("profile", "")
    return {"account": accounts.probe(profile=profile, regions=[home_region(profile)])}


@connection_check
def check_context(request: PageRequest) -> dict[str, Any]:
    return {"cluster": clusters.probe(request.POST.get("context", ""))}


@connection_check
def check_account(request: PageRequest, name: str) -> dict[str, Any]:
    account = get_object_or_404(Account, name=name)
    accounts.connect(account)
    return {"account": account}


@connection_check
def check_cluster(request: PageRequest, name: str) -> dict[str, Any]:
    cluster = get_object_or_404(Cluster, name=name)
    clusters.check_cluster(cluster)
    return {"cluster": cluster, "error": cluster.error}
