from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.limits import Allowance
from adoptui.access.models import Role
from adoptui.adoptions import actions, approvals, delivery, promotion
from adoptui.adoptions.downloads import download
from adoptui.adoptions.exports import require_exportable, why_not_export
from adoptui.adoptions.filters import AdoptionFilter
from adoptui.adoptions.git_marks import last_applier
from adoptui.adoptions.models import ENDED, NEEDS_ATTENTION, Adoption, Mode, State
from adoptui.adoptions.promotion_plan import why_not_promote
from adoptui.adoptions.transitions import with_relations
from adoptui.audit.actors import Actor
from adoptui.catalog import all_types
from adoptui.clusters.models import Cluster
from adoptui.mechanisms import MECHANISM_NAMES, to_yaml
from adoptui.problems import Refused
from adoptui.web import summary, timeline
from adoptui.web.forms.base import LONGEST_TEXT
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.listing import Listing, render_list
from adoptui.web.states import IN_PROGRESS
from adoptui.web.templatetags.ui import mechanism_title

SORTS = {
    "resource": "resource__name",
    "state": "state",
    "destination": "namespace",
    "since": "state_since",
}
TABS: dict[str, tuple[str, ...]] = {
    "All": (),
    "Needs attention": NEEDS_ATTENTION,
    "In progress": IN_PROGRESS,
    "Adopted": (State.ADOPTED,),
    "Ended": ENDED,
}


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    count: int
    is_current: bool


@require_safe
def adoption_list(request: PageRequest) -> HttpResponse:
    rows = with_relations().defer("manifest", "handover", "cluster__crds", "cluster__namespaces")
    listing = Listing(request, rows, filter_class=AdoptionFilter, sorts=SORTS, default_sort="-since")
    namespaces = Adoption.objects.exclude(namespace="").order_by("namespace")
    facets = [
        listing.facet("cluster", Cluster.objects.values_list("name", flat=True)),
        listing.facet("namespace", namespaces.values_list("namespace", flat=True).distinct()),
        listing.facet("mechanism", {name: mechanism_title(name) for name in MECHANISM_NAMES}),
        listing.facet("approval", {"awaited": "Awaited"}),
        listing.facet("type", {rtype.name: rtype.title for rtype in all_types()}),
    ]
    return render_list(
        request, "web/adoptions/list.html", listing, facets=facets, tabs=_tabs(request, listing)
    )


def _tabs(request: PageRequest, listing: Listing) -> list[Tab]:
    in_any_state = request.GET.copy()
    in_any_state.setlist("state", [])
    counts = summary.count_by_state(AdoptionFilter(in_any_state, Adoption.objects.all()).qs)
    chosen = set(listing.filters.get("state", ()))
    return [
        Tab(label, listing.url(state=states), sum(counts[s] for s in states or counts), chosen == set(states))
        for label, states in TABS.items()
    ]


@require_safe
def adoption_detail(request: PageRequest, pk: UUID) -> HttpResponse:
    adoption = get_object_or_404(with_relations(), pk=pk)
    context = {
        "adoption": adoption,
        "resource": adoption.resource,
        "timeline": timeline.of_adoption(pk),
        "has_ended": adoption.state in ENDED,
        "is_in_progress": adoption.is_under_way or adoption.state in IN_PROGRESS,
        "manifest_heading": "Manifest as first created"
        if adoption.mode == Mode.MANAGE and not adoption.adapter.retain_patch(adoption.manifest)
        else "",
        "barred": Allowance.of(Actor.of(request)).errors(adoption.cluster.name, adoption.namespace),
        "approval_digest": approvals.digest_of(adoption),
        "applier": last_applier(adoption),
        "why_not_switch": delivery.why_not_switch(adoption),
        "why_not_approve": approvals.why_not_approve(adoption, request.user.get_username()),
        "why_not_promote": why_not_promote(adoption),
        "why_not_demote": promotion.why_not_demote(adoption),
        "why_not_export": why_not_export(adoption),
        "why_not_retry": actions.why_not_retry(adoption),
        "why_not_cancel": actions.why_not_cancel(adoption),
        "why_not_release": actions.why_not_release(adoption),
    }
    return render(request, "web/adoptions/detail.html", context)


@require_safe
def download_manifest(request: PageRequest, pk: UUID) -> HttpResponse:
    adoption = get_object_or_404(Adoption, pk=pk)
    if adoption.by_git:
        return export(request, pk)
    headers = {"Content-Disposition": content_disposition_header(True, f"{adoption.name}.yaml")}
    return HttpResponse(to_yaml(adoption.manifest), "application/yaml; charset=utf-8", headers=headers)


@require_safe
def export(request: PageRequest, pk: UUID) -> HttpResponse:
    adoption = get_object_or_404(with_relations(), pk=pk)
    try:
        require_exportable(adoption)
        file = download([adoption], adoption.name, request.GET)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:adoption", pk)
    return HttpResponse(file.content, headers=file.headers)


@require_POST
@role_required(Role.OPERATOR)
def act(
    request: PageRequest, pk: UUID, action: Callable[..., Adoption], texts: tuple[str, ...] = ()
) -> HttpResponse:
    """`texts` names the form's fields that the action takes."""
    get_object_or_404(Adoption, pk=pk)
    try:
        action(
            adoption_id=pk, actor=Actor.of(request), **{name: stated_text(request, name) for name in texts}
        )
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("web:adoption", pk)


def stated_text(request: PageRequest, name: str) -> str:
    return request.POST.get(name, "").replace("\0", "").strip()[:LONGEST_TEXT]
