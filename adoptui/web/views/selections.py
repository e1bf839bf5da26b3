"""What can be done with the resources that a URL names, by `resource` or by the inventory's filters."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods, require_safe

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused, counted
from adoptui.inventory import exclusions, selection
from adoptui.inventory.models import Resource
from adoptui.owners.export import csv_download
from adoptui.owners.terraform.removed import removed_blocks
from adoptui.web.forms.base import ServiceForm, Text
from adoptui.web.guards import PageRequest, View, role_required

MAX_NAMED = 10


class ReasonForm(ServiceForm):
    reason = Text("Reason", "Shown on each resource, and kept in the audit log.")


def with_selection(view: Callable[[PageRequest, QuerySet[Resource]], Any]) -> View:
    @wraps(view)
    def selected(request: PageRequest) -> HttpResponse:
        try:
            ids = request.GET.getlist("resource")
            rows = selection.by_ids(ids) if ids else selection.by_filter(_filters(request))
        except Refused as refusal:
            messages.error(request, " ".join(f"{error.field}: {error.message}" for error in refusal.errors))
            return redirect("web:resources")
        return cast(HttpResponse, view(request, rows))

    return selected


@require_safe
@with_selection
def export(request: PageRequest, rows: QuerySet[Resource]) -> Any:
    return csv_download(rows)


@require_safe
@with_selection
def removed(request: PageRequest, rows: QuerySet[Resource]) -> HttpResponse:
    blocks = removed_blocks(rows)
    if blocks and "download" in request.GET:
        headers = {"Content-Disposition": 'attachment; filename="removed.tf"'}
        return HttpResponse(blocks, content_type="text/plain; charset=utf-8", headers=headers)
    return render(request, "web/owners/removed.html", {"blocks": blocks, "back": _back(request)})


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
@with_selection
def will_not_adopt(request: PageRequest, rows: QuerySet[Resource]) -> HttpResponse:
    form, actor = ReasonForm(request.POST if request.method == "POST" else None), Actor.of(request)
    form.fields["reason"].widget.attrs["class"] = ""
    if "clear" in request.POST:
        try:
            cleared = exclusions.clear(actor=actor, resources=rows)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, f"Cleared the exclusion of {counted(cleared.changed, 'resource')}.")
        return redirect(_back(request))
    if form.is_valid():
        try:
            marked = exclusions.mark(actor=actor, resources=rows, reason=form.cleaned_data["reason"])
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            skipped = f" Skipped {marked.skipped} with an adoption." if marked.skipped else ""
            messages.success(
                request, f"Marked {counted(marked.changed, 'resource')} “will not adopt”.{skipped}"
            )
            return redirect(_back(request))
    context = {
        "form": form,
        "count": rows.count(),
        "named": rows[:MAX_NAMED],
        "marked": rows.exclude(will_not_adopt="").count(),
        "back": _back(request),
    }
    return render(request, "web/owners/mark.html", context)


def _filters(request: PageRequest) -> dict[str, list[str]]:
    """The inventory's form of ticked rows sends them with a prefix."""
    return selection.filters_in(request.GET) | selection.filters_in(request.GET, "filter.")


def _back(request: PageRequest) -> str:
    if len(ids := request.GET.getlist("resource")) == 1:
        return reverse("web:resource", args=[int(ids[0])])
    query = urlencode(_filters(request), doseq=True)
    return reverse("web:resources") + (f"?{query}" if query else "")
