"""The promotion plan, which is read before it is confirmed or approved."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.limits import Permissions
from adoptui.access.models import Role
from adoptui.adoptions import approvals
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.adoptions.queries import with_relations
from adoptui.adoptions.states import Step
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem, Refused
from adoptui.web.guards import PageRequest, role_required


@require_safe
@never_cache
def plan(request: PageRequest, pk: UUID) -> HttpResponse:
    return _render(request, pk, [])


@require_POST
@role_required(Role.OPERATOR)
def promote(request: PageRequest, pk: UUID) -> HttpResponse:
    get_object_or_404(with_relations(), pk=pk)
    try:
        promotion.promote(
            adoption_id=pk,
            actor=Actor.of(request),
            digest=request.POST.get("digest", ""),
            acknowledge=request.POST.getlist("acknowledge"),
        )
    except Refused as refusal:
        return _render(request, pk, refusal.errors)
    return redirect("web:adoption", pk)


def _render(request: PageRequest, pk: UUID, refusals: list[Problem]) -> HttpResponse:
    adoption = get_object_or_404(with_relations(), pk=pk)
    current = plan_promotion(adoption)
    barred = Permissions.of(Actor.of(request)).errors(adoption.cluster.name, adoption.namespace)
    context = {
        "may_act": request.user.is_operator and not barred,
        "barred": barred,
        "adoption": adoption,
        "resource": adoption.resource,
        "plan": current,
        "errors": list(dict.fromkeys([*refusals, *current.errors])),
        "warnings": [
            (code, [w for w in current.warnings if w.code == code]) for code in current.warning_codes
        ],
        "approval_digest": approvals.digest_of(adoption),
        "is_requested": adoption.pending_step == Step.APPROVAL,
        "is_as_requested": adoption.pending and adoption.pending.digest == current.digest,
        "can_refresh": not promotion.why_not_refresh(adoption),
        "why_not_approve": approvals.why_not_approve(adoption, request.user.get_username()),
    }
    return render(request, "web/adoptions/promotion.html", context)
