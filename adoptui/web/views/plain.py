"""Marks redacted values as plain, for an adoption or across a batch."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from adoptui.access.models import Role
from adoptui.adoptions import plain
from adoptui.adoptions.queries import with_relations
from adoptui.audit.actors import Actor
from adoptui.batches import actions
from adoptui.batches.models import Batch, Operation
from adoptui.core.problems import Refused
from adoptui.web.guards import PageRequest, role_required


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def of_adoption(request: PageRequest, pk: UUID) -> HttpResponse:
    adoption = get_object_or_404(with_relations(), pk=pk)
    if request.method == "POST":
        return _mark(request, partial(plain.mark, adoption_id=pk))
    context: dict[str, Any] = {"back": reverse("web:adoption", args=[pk]), "subject": adoption.resource.name}
    try:
        context["redacted"] = plain.redacted_names(adoption)
    except Refused as refusal:
        context["error"] = str(refusal)
    return render(request, "web/adoptions/redactions.html", context | {"marked": adoption.plain})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def of_batch(request: PageRequest, pk: UUID) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    if request.method == "POST":
        return _mark(request, partial(actions.mark_plain, batch_id=pk))
    marked = {name for names in batch.adoptions.values_list("plain", flat=True) for name in names}
    context = {"back": reverse("web:batch", args=[pk]), "subject": "the batch", "is_batch": True}
    return render(request, "web/adoptions/redactions.html", context | {"marked": sorted(marked)})


def _mark(request: PageRequest, service: Callable[..., object]) -> HttpResponse:
    hidden = request.POST.getlist("hide")
    names = hidden or [name.strip() for text in request.POST.getlist("names") for name in text.splitlines()]
    try:
        outcome = service(actor=Actor.of(request), names=list(filter(None, names)), plain=not hidden)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        if isinstance(outcome, Operation):  # its page shows the progress
            return redirect("web:batch", outcome.batch_id)
        messages.success(
            request, "It is redacted again, but not in what Git has." if hidden else "Marked as plain."
        )
    return redirect(request.path)
