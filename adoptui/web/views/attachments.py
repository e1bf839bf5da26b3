from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.models import Role
from adoptui.adoptions.attach.services import attach, why_not_attach
from adoptui.adoptions.models import Attachment
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.paging import paged
from adoptui.web.views.adoptions import stated_text


@require_POST
@role_required(Role.OPERATOR)
def start(request: PageRequest) -> HttpResponse:
    """Always a dry run, whose page then offers the real one."""
    cluster = get_object_or_404(Cluster, name=stated_text(request, "cluster"))
    return _ask(request, cluster, dry_run=True, resources=request.POST.getlist("resource") or None)


@require_POST
@role_required(Role.OPERATOR)
def confirm(request: PageRequest, pk: UUID) -> HttpResponse:
    return _ask(request, get_object_or_404(Attachment, pk=pk).cluster, preview=pk)


@require_safe
def detail(request: PageRequest, pk: UUID) -> HttpResponse:
    attachment = get_object_or_404(Attachment.objects.select_related("cluster"), pk=pk)
    counts = attachment.counts
    context = {
        "attachment": attachment,
        "accepted": counts["attached"] + counts["updated"],
        "results": paged(request, attachment.results.select_related("resource"), "results"),
        "why_not_attach": why_not_attach(attachment.cluster, Actor.of(request)),
        "confirmation": attachment.confirmations.first(),
    }
    return render(request, "web/attachments/detail.html", context)


def _ask(request: PageRequest, cluster: Cluster, **options: Any) -> HttpResponse:
    try:
        attachment = attach(cluster=cluster, actor=Actor.of(request), **options)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:connections")
    return redirect("web:attachment", attachment.pk)
