from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.limits import Permissions
from adoptui.access.models import Role
from adoptui.adoptions import actions, approvals
from adoptui.adoptions.delivery import delivery_of, switching
from adoptui.adoptions.delivery.downloads import download_adoption
from adoptui.adoptions.delivery.entries import is_stored_step, offered, shown_manifest
from adoptui.adoptions.delivery.exports import why_not_export
from adoptui.adoptions.evidence.report import Report, as_html, handover_of
from adoptui.adoptions.filters import AdoptionFilter
from adoptui.adoptions.models import Adoption, Baseline
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import why_not_promote
from adoptui.adoptions.queries import with_relations
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, Mode, State
from adoptui.audit.actors import Actor
from adoptui.catalog import all_types
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.mechanisms import MECHANISM_NAMES, to_yaml
from adoptui.repositories.models import opened
from adoptui.web.forms.base import MAX_TEXT_LENGTH
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import summary, timeline
from adoptui.web.presenters.listing import Listing, render_list
from adoptui.web.presenters.paging import paged
from adoptui.web.presenters.states import IN_PROGRESS
from adoptui.web.templatetags.ui import mechanism_title
from adoptui.web.views.exports import send

MAX_PULLS_SHOWN = 8
DRIFT_PAGE_SIZE = 10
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
    rows = with_relations().defer("manifest", "pending_details", "cluster__crds", "cluster__namespaces")
    listing = Listing(request, rows, filter_class=AdoptionFilter, sorts=SORTS, default_sort="-since")
    namespaces = Adoption.objects.exclude(namespace="").order_by("namespace")
    facets = [
        listing.facet("cluster", Cluster.objects.values_list("name", flat=True)),
        listing.facet("namespace", namespaces.values_list("namespace", flat=True).distinct()),
        listing.facet("mechanism", {name: mechanism_title(name) for name in MECHANISM_NAMES}),
        listing.facet("approval", {"awaited": "Awaited"}),
        listing.facet("drifted", {"true": "Drifted", "false": "Not drifted"}, label="drift"),
        listing.facet("unprotected", {"true": "Unprotected", "false": "Protected"}, label="protection"),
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
        "handover": handover_of(adoption),
        "drift": paged(request, adoption.drift.all(), "drift", DRIFT_PAGE_SIZE),
        "baseline": Baseline.objects.filter(adoption=adoption).values("taken_at", "ignored").first(),
        "pulls": opened().filter(adoptions=adoption)[:MAX_PULLS_SHOWN],
        "has_ended": adoption.state in ENDED,
        "is_in_progress": adoption.is_under_way or adoption.state in IN_PROGRESS,
        **_manifest_card(adoption, with_state=request.user.is_operator),
        "barred": Permissions.of(Actor.of(request)).errors(adoption.cluster.name, adoption.namespace),
        "approval_digest": approvals.digest_of(adoption),
        "delivery": delivery_of(adoption),
        "why_not_switch": switching.why_not_switch(adoption),
        "why_not_approve": approvals.why_not_approve(adoption, request.user.get_username()),
        "why_not_promote": why_not_promote(adoption),
        "why_not_demote": promotion.why_not_demote(adoption),
        "why_not_export": why_not_export(adoption),
        "why_not_retry": actions.why_not_retry(adoption),
        "why_not_cancel": actions.why_not_cancel(adoption),
        "why_not_detach": actions.why_not_detach(adoption),
        "why_not_release": actions.why_not_release(adoption),
    }
    return render(request, "web/adoptions/detail.html", context)


def _manifest_card(adoption: Adoption, *, with_state: bool) -> dict[str, object]:
    manifest = shown_manifest(adoption, with_state=with_state)
    if delivery_of(adoption).is_direct:
        is_current = adoption.mode == Mode.OBSERVE
    else:  # after its first commit, only an export tells what Git should hold
        is_current = not adoption.adopted_at or (is_stored_step(adoption) and manifest == adoption.manifest)
        manifest = offered(manifest)
    if adoption.attached_at and not is_stored_step(adoption):
        return {"manifest": manifest, "manifest_heading": "Manifest that a retry would create"}
    return {"manifest": manifest, "manifest_heading": "" if is_current else "Manifest as first created"}


@require_safe
def report(request: PageRequest, pk: UUID) -> HttpResponse:
    adoption = get_object_or_404(with_relations(), pk=pk)
    return as_html(Report.of(adoption), adoption.name, adoption=adoption)


@require_safe
def download_manifest(request: PageRequest, pk: UUID) -> HttpResponseBase:
    adoption = get_object_or_404(Adoption, pk=pk)
    if not delivery_of(adoption).is_direct:
        return export(request, pk)
    headers = {"Content-Disposition": content_disposition_header(True, f"{adoption.name}.yaml")}
    text = to_yaml(shown_manifest(adoption, with_state=False))
    return HttpResponse(text, "application/yaml; charset=utf-8", headers=headers)


@require_safe
def export(request: PageRequest, pk: UUID) -> HttpResponseBase:
    adoption = get_object_or_404(with_relations(), pk=pk)
    page = reverse("web:adoption", args=[pk])
    return send(request, lambda: download_adoption(adoption, request.GET, request.user), page)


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
    return request.POST.get(name, "").replace("\0", "").strip()[:MAX_TEXT_LENGTH]
