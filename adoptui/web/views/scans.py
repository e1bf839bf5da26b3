from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adoptui.access.models import Role
from adoptui.audit.actors import Actor
from adoptui.core.problems import Refused
from adoptui.inventory.models import Account, ChangeKind, Resource, Scan
from adoptui.inventory.scan_queue import waits
from adoptui.inventory.scans import cancel_scan, start_scan
from adoptui.web.forms.scans import ScanForm
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters.listing import Listing, render_list
from adoptui.web.presenters.unread import failed_reads

MAX_CHANGES_SHOWN = 10


@require_safe
def scan_list(request: PageRequest) -> HttpResponse:
    listing = Listing(request, Scan.objects.select_related("account"))
    is_scanning = any(not scan.is_finished for scan in listing.page)
    waiting = waits() if is_scanning else {}
    return render_list(
        request,
        "web/scans/list.html",
        listing,
        rows=[(scan, waiting.get(scan.pk)) for scan in listing.page],
        has_account=Account.objects.exists(),
        is_scanning=is_scanning,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@role_required(Role.OPERATOR)
def new_scan(request: PageRequest) -> HttpResponse:
    accounts = list(Account.objects.all())
    form = ScanForm(request.POST if request.method == "POST" else None, accounts=accounts)
    if form.is_valid():
        scope = form.cleaned_data
        try:
            scan = start_scan(
                actor=Actor.of(request), **{**scope, "account": Account.named(scope["account"])}
            )
        except Refused as refusal:
            form.show(refusal.errors)
        else:
            return redirect("web:scan", scan.pk)
    return render(request, "web/scans/new.html", {"form": form, "has_account": bool(accounts)})


@require_safe
def scan_detail(request: PageRequest, pk: int) -> HttpResponse:
    scan = get_object_or_404(Scan.objects.select_related("account"), pk=pk)
    denied = {error["action"] for error in (*scan.errors, *scan.unread) if error["code"] == "access_denied"}
    context = {
        "scan": scan,
        "wait": None if scan.is_finished else waits().get(scan.pk),
        "denied_actions": sorted(denied - {""}),
        "failed_reads": failed_reads(scan),
        "appeared": _first_changed(scan, ChangeKind.APPEARED),
        "disappeared": _first_changed(scan, ChangeKind.DISAPPEARED),
    }
    return render(request, "web/scans/detail.html", context)


@require_POST
@role_required(Role.OPERATOR)
def cancel(request: PageRequest, pk: int) -> HttpResponse:
    try:
        cancel_scan(actor=Actor.of(request), scan=get_object_or_404(Scan, pk=pk))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("web:scan", pk)


def _first_changed(scan: Scan, kind: ChangeKind) -> QuerySet[Resource]:
    changed = Resource.objects.filter(pk__in=scan.changes.filter(kind=kind).values("resource"))
    return changed.select_related("account")[:MAX_CHANGES_SHOWN]
