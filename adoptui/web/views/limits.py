"""Where users and groups may act."""

from django.contrib import messages
from django.contrib.auth.models import Group
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from adoptui.access import limits
from adoptui.access.models import Limit, Role, User
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.web.forms.limits import GroupForm, LimitForm, MembersForm
from adoptui.web.guards import PageRequest, role_required


@require_safe
@role_required(Role.ADMIN)
def page(request: PageRequest) -> HttpResponse:
    if group := Group.objects.filter(name=request.GET.get("edit", "").replace("\0", "")).first():
        form = MembersForm(initial={"members": ", ".join(limits.members_of(group))})
        return _render(request, LimitForm(), form, edited=group)
    return _render(request, LimitForm(), GroupForm())


@require_POST
@role_required(Role.ADMIN)
def add_limit(request: PageRequest) -> HttpResponse:
    if (form := LimitForm(request.POST)).is_valid():
        try:
            limit = limits.add_limit(actor=Actor.of(request), **form.arguments())
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            return _done(request, f"Added the {limit}.")
    return _render(request, form, GroupForm())


@require_POST
@role_required(Role.ADMIN)
def remove_limit(request: PageRequest, pk: int) -> HttpResponse:
    limit = get_object_or_404(Limit, pk=pk)
    limits.remove_limit(actor=Actor.of(request), limit=limit)
    return _done(request, f"Removed the {limit}.")


@require_POST
@role_required(Role.ADMIN)
def add_group(request: PageRequest) -> HttpResponse:
    if (form := GroupForm(request.POST)).is_valid():
        try:
            group = limits.add_group(actor=Actor.of(request), **form.cleaned_data)
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            return _done(request, f"Added the group {group}.")
    return _render(request, LimitForm(), form)


@require_POST
@role_required(Role.ADMIN)
def set_members(request: PageRequest, name: str) -> HttpResponse:
    group = get_object_or_404(Group, name=name)
    if (form := MembersForm(request.POST)).is_valid():
        try:
            limits.set_members(actor=Actor.of(request), group=group, **form.cleaned_data)
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            return _done(request, f"Saved the members of {group}.")
    return _render(request, LimitForm(), form, edited=group)


@require_POST
@role_required(Role.ADMIN)
def remove_group(request: PageRequest, name: str) -> HttpResponse:
    try:
        limits.remove_group(actor=Actor.of(request), group=get_object_or_404(Group, name=name))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("web:limits")
    return _done(request, f"Removed the group {name}.")


def _done(request: PageRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("web:limits")


def _render(
    request: PageRequest, limit_form: LimitForm, group_form: MembersForm, edited: Group | None = None
) -> HttpResponse:
    actors = User.objects.filter(is_active=True).exclude(role=Role.VIEWER).order_by("username")
    groups = Group.objects.order_by("name").prefetch_related("user_set")
    context = {
        "limits": Limit.objects.select_related("user", "group"),
        "groups": [(group.name, ", ".join(limits.members_of(group))) for group in groups],
        "limit_form": limit_form,
        "group_form": group_form,
        "edited": edited,
        "placeless": actors.filter(limits=None).exclude(groups__limits__isnull=False),
    }
    return render(request, "web/limits/page.html", context)
