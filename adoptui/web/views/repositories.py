"""Repositories, and the pull requests in them."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.models import Role
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.repositories import services
from adoptui.repositories.filters import PullRequestFilter
from adoptui.repositories.models import Folder, PullRequestState, Repository, opened
from adoptui.web.forms.connections import RepositoryForm
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.listing import Listing, render_list
from adoptui.web.views import connections


@require_safe
def pull_requests(request: PageRequest) -> HttpResponse:
    rows = opened().annotate(size=Count("adoptions")).order_by("-id")
    listing = Listing(request, rows, filter_class=PullRequestFilter)
    facets = [
        listing.facet("state", dict(PullRequestState.choices)),
        listing.facet("cluster", Cluster.objects.values_list("name", flat=True)),
    ]
    folders = list(Folder.objects.select_related("cluster", "repository"))
    return render_list(
        request, "web/repositories/pull_requests.html", listing, facets=facets, folders=folders
    )


@connections.admin_form
def add(request: PageRequest) -> HttpResponse:
    return connections.edit(request, RepositoryForm, services.add_repository, "repository", {})


@require_POST
@role_required(Role.ADMIN)
def check(request: PageRequest, pk: int) -> HttpResponse:
    try:
        services.check_repository(repository := get_object_or_404(Repository, pk=pk))
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"The token can push to {repository}.")
    return redirect("web:connections")


@require_POST
@role_required(Role.ADMIN)
def remove(request: PageRequest, pk: int) -> HttpResponse:
    return connections.remove(request, Repository, get_object_or_404(Repository, pk=pk).name)
