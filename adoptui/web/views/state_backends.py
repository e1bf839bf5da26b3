"""Following a Terraform state in its S3 backend."""

import json

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.inventory.models import Account, OwnerKind
from adoptui.permissions.iam import reading_one_object
from adoptui.stacks import backends
from adoptui.stacks.models import StateBackend
from adoptui.web.forms.base import ServiceForm, Text
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.boards import board_url


class BackendForm(ServiceForm):
    account = Text("Account", "Its credentials read the object.")
    bucket = Text("Bucket", "As in the backend block.")
    key = Text("Key", "As in the backend block. A workspace's starts with env:/NAME/.")
    region = Text("Region", "The bucket's. By default, the account's first.")
    name = Text("Name", "Optional. A state that was uploaded is recognised by its lineage.")


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.ADMIN)
def follow(request: PageRequest) -> HttpResponse:
    form = BackendForm(request.POST if request.method == "POST" else None)
    form.offer("account", {account.name: account.name for account in Account.objects.all()})
    statement = reading_one_object("aws", "BUCKET", "KEY")
    if form.is_valid():
        place = {name: form.cleaned_data[name] for name in ("account", "bucket", "key", "region")}
        try:
            statement = backends.located(**place).iam_statement
            if "preview" not in request.POST:
                backend = backends.follow(actor=Actor.of(request), **form.cleaned_data)
                messages.success(request, f"The state {backend.state.name} is now followed in {backend}.")
                return redirect(_board_of(backend))
        except Refused as refusal:
            form.show(refusal.errors)
    context = {"form": form, "statement": json.dumps(statement, indent=2)}
    return render(request, "web/stacks/follow.html", context)


@require_POST
@role_required(Role.OPERATOR)
def check(request: PageRequest, pk: int) -> HttpResponse:
    backend = get_object_or_404(StateBackend, pk=pk)
    backends.check(actor=Actor.of(request), backend=backend)
    return redirect(_board_of(backend))


@require_POST
@role_required(Role.ADMIN)
def unfollow(request: PageRequest, pk: int) -> HttpResponse:
    backend = get_object_or_404(StateBackend, pk=pk)
    backends.unfollow(actor=Actor.of(request), backend=backend)
    messages.success(request, f"adoptui no longer reads {backend}. You can take the permission away.")
    return redirect(_board_of(backend))


def _board_of(backend: StateBackend) -> str:
    return board_url(OwnerKind.TERRAFORM, backend.state.name)
