"""Adding the members of an AWS organization: a form, its preview, and what came of adding."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused, counted
from adoptui.inventory.models import Account
from adoptui.inventory.organizations import Finding, Outcome, add_members, preview_members
from adoptui.web.forms.connections import OrganizationForm
from adoptui.web.guards import PageRequest
from adoptui.web.views.connections import admin_form


@admin_form
def add_organization(request: PageRequest) -> HttpResponse:
    form = OrganizationForm(request.POST if request.method == "POST" else None, initial=request.GET.dict())
    findings = _findings(request, form) if form.is_valid() else []
    counts = Counter(finding.outcome.value for finding in findings)
    if counts[Outcome.ADDED]:
        messages.success(request, f"Added {counted(counts[Outcome.ADDED], 'AWS account')}.")
        if not counts[Outcome.FAILED]:
            return redirect("web:connections")
    context = {
        "form": form,
        "has_accounts": Account.objects.exists(),
        "findings": sorted(findings, key=lambda finding: list(Outcome).index(finding.outcome)),
        "counts": dict(counts),
    }
    return render(request, "web/connections/organization.html", context)


def _findings(request: PageRequest, form: OrganizationForm) -> list[Finding]:
    options: dict[str, Any] = {name: value for name, value in form.cleaned_data.items() if value is not None}
    scope, chosen = request.POST.get("add"), request.POST.getlist("account_ids")
    try:
        options["source"] = Account.named(options.pop("account"))
        if scope == "all":
            return add_members(actor=Actor.of(request), **options)
        if scope == "chosen" and chosen:
            return add_members(actor=Actor.of(request), account_ids=chosen, **options)
        if scope == "chosen":
            messages.error(request, "Nothing was added. Tick at least one member, or add them all.")
        return preview_members(**options)
    except Refused as refusal:
        form.show(refusal.errors)
        return []
