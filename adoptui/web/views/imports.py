"""Takes a file, and hands its rows to the form of a new batch."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from adoptui.access.models import Role
from adoptui.core.problems import Refused
from adoptui.imports.models import Upload
from adoptui.imports.services import match_file
from adoptui.inventory.models import Account
from adoptui.web.forms.base import ServiceForm, Text
from adoptui.web.guards import PageRequest, role_required


class ImportForm(ServiceForm):
    file = forms.FileField(
        help_text="CSV, xlsx, JSON or YAML, of at most 100,000 rows and 50 MB.",
        allow_empty_file=True,
        error_messages={"required": "Choose the file that lists your resources."},
    )
    account = Text("Account", "For rows that name none.")


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def new_import(request: PageRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    accounts = {account.name: f"{account.name} ({account.account_id})" for account in Account.objects.all()}
    form.offer("account", {"": "As each row or its ARN says", **accounts})
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            upload = Upload.keep(file.name, match_file(file, form.cleaned_data["account"]))
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            return redirect(f"{reverse('web:new-batch')}?upload={upload.pk}")
    return render(request, "web/import.html", {"form": form, "has_account": bool(accounts)})
