from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.limits import Permissions
from adoptui.access.models import Role
from adoptui.adoptions.drift import services
from adoptui.adoptions.drift.filters import DriftFilter, listed_drift
from adoptui.adoptions.models import Adoption, Drift
from adoptui.adoptions.states import Mode
from adoptui.audit.actors import Actor
from adoptui.catalog import get_type
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.differences import digest_of
from adoptui.web.presenters.listing import Listing, render_list

SORTS = {"resource": "adoption__resource__name", "since": "since"}
MOVED_ON = "That drift has changed or was settled since you saw it, so nothing was done. Look at it again."


@require_safe
def drift_list(request: PageRequest) -> HttpResponse:
    listing = Listing(request, listed_drift(), filter_class=DriftFilter, sorts=SORTS, default_sort="-since")
    types = Adoption.objects.filter(drifted=True).order_by("resource__type")
    facets = [
        listing.facet(
            "will_revert", {"true": "Will be reverted", "false": "Will not be reverted"}, label="outcome"
        ),
        listing.facet("mode", dict(Mode.choices)),
        listing.facet("cluster", Cluster.objects.values_list("name", flat=True)),
        listing.facet(
            "type",
            {
                name: get_type(name).title
                for name in types.values_list("resource__type", flat=True).distinct()
            },
        ),
    ]
    allow = Permissions.of(Actor.of(request)).allow
    barred = [row.pk for row in listing.page if not allow(row.adoption.cluster.name, row.adoption.namespace)]
    return render_list(request, "web/drift/list.html", listing, facets=facets, barred_rows=barred)


@require_POST
@role_required(Role.OPERATOR)
def settle(request: PageRequest, pk: int, action: Callable[..., None]) -> HttpResponse:
    """A scan may have found a newer value while the page was open, and nobody accepts that unseen."""
    drift = Drift.objects.filter(pk=pk).select_related("adoption__resource").first()
    if drift is None or request.POST.get("seen") != digest_of(drift.after):
        messages.error(request, MOVED_ON)
    else:
        try:
            action(drift=drift, actor=Actor.of(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            done = "Accepted the new value of" if action is services.accept else "Now ignoring"
            messages.success(request, f"{done} {drift.field} of {drift.adoption.resource.name}.")
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return HttpResponseRedirect(back if is_ours else reverse("web:drift"))


@require_POST
@role_required(Role.OPERATOR)
def unignore(request: PageRequest, pk: UUID) -> HttpResponse:
    get_object_or_404(Adoption, pk=pk)
    try:
        services.stop_ignoring(adoption_id=pk, actor=Actor.of(request), field=request.POST.get("field", ""))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("web:adoption", pk)
