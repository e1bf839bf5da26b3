from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db.models import Case, Count, Max, Q, When
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.models import Role
from adoptui.adoptions.delivery.exports import LEFT_OUT
from adoptui.adoptions.evidence.report import as_html, count_verdicts, report_on
from adoptui.adoptions.models import AWAITS_APPROVAL, Evidence, Verdict
from adoptui.adoptions.states import ENDED, NEEDS_ATTENTION, Mode, State, Step
from adoptui.audit.actors import Actor
from adoptui.batches import downloads, promotion, steps
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.concerns import available
from adoptui.batches.filters import BatchFilter
from adoptui.batches.models import Batch, BatchState
from adoptui.batches.progress import UNDER_WAY
from adoptui.batches.promotion import BatchPromotionPlan
from adoptui.batches.trials import PROOF_FAILED
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.repositories.models import Folder, opened
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.batches import by_code, headline
from adoptui.web.presenters.listing import Listing, render_list
from adoptui.web.presenters.paging import paged
from adoptui.web.presenters.states import IN_PROGRESS, look_of
from adoptui.web.views.adoptions import MAX_PULLS_SHOWN, stated_text
from adoptui.web.views.exports import send

MAX_UNPROVEN_SHOWN = 5
TALLIES = {
    "awaiting": AWAITS_APPROVAL,
    "promotions_awaiting": Q(pending_step=Step.APPROVAL),
    "managed": Q(mode=Mode.MANAGE),
    "drifted": Q(drifted=True),
    "settled": ~Q(state__in=[*IN_PROGRESS, State.AWAITING_APPROVAL]) & ~UNDER_WAY,
}


@require_safe
def batch_list(request: PageRequest) -> HttpResponse:
    rows = Batch.objects.select_related("cluster").defer("cluster__crds", "cluster__namespaces")
    listing = Listing(request, rows, filter_class=BatchFilter)
    facets = [
        listing.facet("state", {state: look_of(state).label for state in BatchState.values}),
        listing.facet("cluster", Cluster.objects.values_list("name", flat=True)),
    ]
    return render_list(request, "web/batches/list.html", listing, facets=facets)


@require_safe
def batch_detail(request: PageRequest, pk: UUID) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    urgency = Case(When(state__in=NEEDS_ATTENTION, then=0), When(state=State.WAITING, then=1), default=2)
    adoptions = batch.adoptions.select_related("resource__account").defer(
        "manifest", "destination", "warnings"
    )
    action = batch.last_action
    context = {
        "batch": batch,
        "approval": BatchApproval.of(batch),
        "counts": [(state, count) for state, count in batch.counts.items() if count],
        "tally": _tally(batch),
        "can": _offered(request, batch),
        "action": action,
        "headline": action and headline(action),
        "is_large": steps.is_large(batch.total),
        "folder": Folder.objects.filter(cluster=batch.cluster_id).first(),
        "pulls": opened().filter(subject=pk)[:MAX_PULLS_SHOWN],
        "open_pulls": opened().filter(subject=pk, ended_at=None),
        "pull_request_size": settings.PULL_REQUEST_SIZE,
        "not_exported": batch.adoptions.filter(LEFT_OUT).exclude(state__in=ENDED).count(),
        "left": action and paged(request, action.left, "left"),
        "adoptions": paged(request, adoptions.order_by(urgency, "batch_position"), "adoptions"),
        "skipped": paged(request, batch.skipped.all(), "skipped"),
        **_evidence_card(batch),
    }
    return render(request, "web/batches/detail.html", context)


def _evidence_card(batch: Batch) -> dict[str, Any]:
    counts = count_verdicts(batch.adoptions, about_to_be=batch.about_to_be_promoted)
    unproven = Evidence.objects.none()
    if counts[Verdict.CHANGED] or counts[Verdict.INCOMPLETE]:
        own = Evidence.objects.filter(adoption__batch_id=batch.pk).order_by()
        latest = own.values("adoption").annotate(last=Max("pk")).values("last")
        unproven = Evidence.objects.filter(pk__in=latest, verdict__in=[Verdict.CHANGED, Verdict.INCOMPLETE])
    is_paused_by_proof = (batch.diagnosis or {}).get("code") == PROOF_FAILED
    return {
        "verdicts": [(verdict, count) for verdict, count in counts.items() if count],
        "unproven": unproven.select_related("adoption__resource")[:MAX_UNPROVEN_SHOWN],
        "held_by_proof": batch.held_back.count() if is_paused_by_proof else 0,
    }


@require_safe
def report(request: PageRequest, pk: UUID) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    found = report_on(batch.adoptions, about_to_be=batch.about_to_be_promoted)
    return as_html(found, f"batch-{batch.pk.hex[:8]}", batch=batch)


@require_safe
@never_cache
def promotion_plan(request: PageRequest, pk: UUID) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    context: dict[str, Any] = {
        "batch": batch,
        "approval": BatchApproval.of(batch),  # before the plan, so that it never names a newer one
        "plan": (plan := BatchPromotionPlan.latest(batch)),
        "can": _offered(request, batch),
    }
    if plan and plan.is_ready:
        context["warnings"] = by_code(plan.warnings)
        context["changed"] = paged(request, plan.items.exclude(changes=[]), "changed")
        context["items"] = paged(request, plan.items, "planned")
        context["left"] = paged(request, plan.operation.left, "left")
    return render(request, "web/batches/promotion.html", context)


@require_POST
@role_required(Role.OPERATOR)
def promote(request: PageRequest, pk: UUID) -> HttpResponse:
    stated = {"digest": request.POST.get("digest", ""), "acknowledge": request.POST.getlist("acknowledge")}
    is_done = _carry_out(request, pk, promotion.promote, stated)
    return redirect("web:batch" if is_done else "web:batch-promotion", pk)


@require_POST
@role_required(Role.OPERATOR)
def plan_promotion(request: PageRequest, pk: UUID) -> HttpResponse:
    return redirect("web:batch-promotion" if _carry_out(request, pk, promotion.plan, {}) else "web:batch", pk)


@require_POST
@role_required(Role.OPERATOR)
def act(
    request: PageRequest, pk: UUID, action: Callable[..., object], texts: tuple[str, ...] = ()
) -> HttpResponse:
    _carry_out(request, pk, action, {name: stated_text(request, name) for name in texts})
    return redirect("web:batch", pk)


@require_safe
def export(request: PageRequest, pk: UUID) -> HttpResponseBase:
    return _download(request, pk, lambda batch: downloads.manifests(batch, request.GET, request.user))


@require_safe
def removed_blocks(request: PageRequest, pk: UUID) -> HttpResponseBase:
    return _download(request, pk, downloads.terraform_removals)


def _download(
    request: PageRequest, pk: UUID, make: Callable[[Batch], StreamingHttpResponse]
) -> HttpResponseBase:
    batch = get_object_or_404(Batch, pk=pk)
    return send(request, lambda: make(batch), reverse("web:batch", args=[pk]))


def _carry_out(request: PageRequest, pk: UUID, action: Callable[..., object], stated: dict[str, Any]) -> bool:
    get_object_or_404(Batch, pk=pk)
    try:
        action(batch_id=pk, actor=Actor.of(request), **stated)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return False
    return True


def _offered(request: PageRequest, batch: Batch) -> dict[str, int]:
    return available(batch, Actor.of(request)) if request.user.is_operator else {}


def _tally(batch: Batch) -> dict[str, int]:
    return batch.adoptions.aggregate(**{name: Count("pk", filter=kind) for name, kind in TALLIES.items()})
