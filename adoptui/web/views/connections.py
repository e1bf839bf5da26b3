"""The accounts and clusters: the first page of a new installation, and where they are managed afterwards."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.audit.registration import Registered
from adoptui.clusters import services as clusters
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.inventory import accounts
from adoptui.inventory.models import Account
from adoptui.repositories.models import Folder, Repository
from adoptui.repositories.services import configure_cluster
from adoptui.web.forms.connections import AccountForm, ClusterForm, ConnectionForm
from adoptui.web.guards import PageRequest, View, role_required
from adoptui.web.presenters import offers, summary


def admin_form(view: View) -> View:
    return require_http_methods(["GET", "HEAD", "POST"])(role_required(Role.ADMIN)(view))


@require_safe
def connections(request: PageRequest) -> HttpResponse:
    known_accounts, known_clusters = list(Account.objects.all()), list(Cluster.objects.all())
    context: dict[str, Any] = {
        "setup": summary.setup(),
        "accounts": known_accounts,
        "clusters": known_clusters,
        "repositories": Repository.objects.prefetch_related("folders__cluster"),
    }
    if request.user.is_admin:
        profiles, contexts = offers.found_profiles(), offers.found_contexts()
        context |= {
            "profiles": profiles,
            "contexts": contexts,
            "account_offers": offers.account_offers(profiles, known_accounts),
            "cluster_offers": offers.cluster_offers(contexts, known_clusters),
        }
    return render(request, "web/connections/page.html", context)


@admin_form
def add_account(request: PageRequest) -> HttpResponse:
    return edit(request, AccountForm, accounts.add_account, "AWS account", request.GET.dict())


@admin_form
def add_cluster(request: PageRequest) -> HttpResponse:
    return edit(request, ClusterForm, clusters.add_cluster, "cluster", request.GET.dict())


@admin_form
def edit_account(request: PageRequest, name: str) -> HttpResponse:
    account = get_object_or_404(Account, name=name)
    values = {field: getattr(account, field) for field in (*accounts.EDITABLE, "scan_interval_hours")}
    values["regions"] = ", ".join(account.regions)
    save = partial(accounts.update_account, account=account)
    return edit(request, AccountForm, save, "AWS account", values, account)


@admin_form
def edit_cluster(request: PageRequest, name: str) -> HttpResponse:
    cluster = get_object_or_404(Cluster, name=name)
    values = {field: getattr(cluster, field) for field in cluster.audited_fields}
    folder = Folder.objects.filter(cluster=cluster).first()
    values |= (
        {"repository": folder.repository.name, "path": folder.path} if folder else {"path": cluster.name}
    )
    save = partial(configure_cluster, cluster=cluster)
    return edit(request, ClusterForm, save, "cluster", values, cluster)


@require_POST
@role_required(Role.ADMIN)
def remove(request: PageRequest, model: type[Registered], name: str) -> HttpResponse:
    try:
        get_object_or_404(model, name=name).unregister(Actor.of(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Removed {name}.")
    return redirect("web:connections")


def edit(
    request: PageRequest,
    form_class: type[ConnectionForm],
    save: Callable[..., object],
    noun: str,
    initial: dict[str, Any],
    row: Registered | None = None,
) -> HttpResponse:
    form = form_class(request.POST if request.method == "POST" else None, initial=initial, is_new=row is None)
    if form.is_valid():
        try:
            save(actor=Actor.of(request), **form.cleaned_data)
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            messages.success(request, f"Saved {row}." if row else f"Added the {noun} {form.stated('name')}.")
            return redirect("web:connections")
    return render(request, "web/connections/form.html", {"form": form, "noun": noun, "row": row})
