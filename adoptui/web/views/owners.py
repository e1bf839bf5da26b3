"""The uploaded Terraform states, and how current the knowledge of other owners is."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused, counted
from adoptui.inventory.coverage import remaining
from adoptui.inventory.models import Account, OwnerKind
from adoptui.owners import display
from adoptui.owners.models import TerraformState
from adoptui.owners.terraform import states
from adoptui.owners.terraform.uploads import keep_in_memory
from adoptui.stacks.boards import stack_names
from adoptui.web.forms.base import ServiceForm, Text
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.boards import board_url
from adoptui.web.presenters.paging import paged


class StateForm(ServiceForm):
    file = forms.FileField(
        label="State file",
        help_text="What “terraform state pull” or “tofu state pull” prints, up to 50 MB.",
        allow_empty_file=True,
    )
    name = Text("Name", "Optional. A later file of a state is recognised by its lineage.")
    account = Text("Account", "Needed only if no ARN in the state tells it.")
    region = Text("Region", "Needed only if the state does not tell it.")


@require_safe
def page(request: PageRequest) -> HttpResponse:
    context = {
        "states": states.with_matches().select_related("backend"),
        "stacks": paged(request, stack_names(), "stacks"),
        "readings": display.readings(),
        "remaining": remaining(),
    }
    return render(request, "web/owners/page.html", context)


@csrf_exempt  # only until the upload is kept off the disk: the check would read the body
@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def upload_state(request: PageRequest, pk: int | None = None) -> HttpResponse:
    keep_in_memory(request)
    return _upload_state(request, None if pk is None else get_object_or_404(TerraformState, pk=pk))


@csrf_protect
def _upload_state(request: PageRequest, replacing: TerraformState | None) -> HttpResponse:
    blank = StateForm(initial={"name": request.GET.get("name", "")})
    form = StateForm(request.POST, request.FILES) if request.method == "POST" else blank
    form.offer(
        "account",
        {"": "As the state says", **{account.name: account.name for account in Account.objects.all()}},
    )
    if replacing:
        del form.fields["name"]
    if form.is_valid():
        try:
            state = states.upload_state(actor=Actor.of(request), replacing=replacing, **form.cleaned_data)
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            matched = counted(state.matched, "resource")  # type: ignore[attr-defined]
            messages.success(request, f"The state {state.name} now holds {matched} of the inventory.")
            return redirect(board_url(OwnerKind.TERRAFORM, state.name))
    return render(request, "web/owners/upload.html", {"form": form, "replacing": replacing})


@require_POST
@role_required(Role.OPERATOR)
def remove_state(request: PageRequest, pk: int) -> HttpResponse:
    state = get_object_or_404(TerraformState, pk=pk)
    states.remove_state(actor=Actor.of(request), state=state)
    messages.success(request, f"Removed the state {state.name} from adoptui.")
    return redirect("web:owners")
