from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.inventory.selection import filters_in
from adoptui.rules import services
from adoptui.rules.models import Rule
from adoptui.web.forms.rules import RuleForm, as_lines
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import suggestions
from adoptui.web.presenters.paging import paged
from adoptui.web.views.batch_planning import FILTER_PREFIX


@require_safe
def rule_list(request: PageRequest) -> HttpResponse:
    return render(request, "web/rules/list.html", {"rules": paged(request, Rule.objects.all(), "rules")})


@require_safe
def rule_detail(request: PageRequest, pk: UUID) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    filters = {FILTER_PREFIX + name: values for name, values in rule.filter.items()}
    destination = RuleForm(RuleForm.data_of(rule), clusters=[]).stated_destination
    carried_over = {field.name: field.value() for field in destination}
    context = {
        "rule": rule,
        "matches": paged(request, rule.triggers, "matches"),
        "destination": destination,
        "may_change": services.may_change(rule, request.user),
        "can_notify": bool(settings.NOTIFY_URL),
        "batch_url": reverse("web:new-batch", query={"all": 1, **filters, **carried_over}),
    }
    return render(request, "web/rules/detail.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def add_rule(request: PageRequest) -> HttpResponse:
    clusters = list(Cluster.objects.all())
    usual = suggestions.usual_destination(request.user.get_username(), clusters) if clusters else {}
    return _form(request, {**usual, "filter": as_lines(filters_in(request.GET))}, services.add_rule)


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def edit_rule(request: PageRequest, pk: UUID) -> HttpResponse:
    rule = get_object_or_404(Rule, pk=pk)
    if not services.may_change(rule, request.user):
        raise PermissionDenied(f"Only its author, {rule.author_name}, or an admin may change this rule.")
    return _form(request, RuleForm.data_of(rule), partial(services.change_rule, rule_id=pk), rule)


@require_POST
@role_required(Role.OPERATOR)
def act(request: PageRequest, pk: UUID, service: Callable[..., Rule | None]) -> HttpResponse:
    try:
        kept = service(actor=Actor.of(request), rule_id=get_object_or_404(Rule, pk=pk).pk)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:rule", pk)
    return redirect("web:rule", pk) if kept else redirect("web:rules")


def _form(
    request: PageRequest, initial: dict[str, Any], save: Callable[..., Rule], rule: Rule | None = None
) -> HttpResponse:
    is_sent = request.method == "POST"
    form = RuleForm(request.POST.dict() if is_sent else initial, clusters=list(Cluster.objects.all()))
    if is_sent and form.is_valid():
        try:
            return redirect("web:rule", save(actor=Actor.of(request), **form.for_the_service()).pk)
        except Refused as refusal:
            form.show(refusal.errors)
    return render(request, "web/rules/form.html", {"form": form, "rule": rule})
