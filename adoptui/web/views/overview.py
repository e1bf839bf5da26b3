from typing import Any

from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from adoptui.adoptions.drift.filters import WILL_REVERT
from adoptui.adoptions.models import AWAITS_APPROVAL, Adoption, Drift
from adoptui.adoptions.states import NEEDS_ATTENTION
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Refused
from adoptui.inventory.coverage import Tally, remaining
from adoptui.inventory.models import Account
from adoptui.owners.display import unread_clusters
from adoptui.stacks.progress import progress, source_names
from adoptui.web.guards import PageRequest
from adoptui.web.presenters import summary, timeline
from adoptui.web.presenters.plot import plot_of
from adoptui.web.presenters.states import IN_PROGRESS

MAX_TROUBLED_ADOPTIONS = 5
PERIODS = {"30": "30 days", "90": "90 days", "365": "A year"}
USUAL_PERIOD = "90"


@require_safe
def overview(request: PageRequest) -> HttpResponse:
    setup = summary.setup()
    if setup.account is None:
        return redirect("web:connections")
    left = remaining()
    services = summary.coverage_by_service(left)
    states = summary.count_by_state(Adoption.objects.filter(state__in=(*IN_PROGRESS, *NEEDS_ATTENTION)))
    troubled = Adoption.objects.filter(state__in=NEEDS_ATTENTION).select_related("resource")
    context = {
        "setup": setup,
        "services": services,
        "remaining": left,
        "unread_clusters": unread_clusters(),
        "tally": left.tally,
        "last_scanned_at": summary.last_scanned_at(),
        "in_progress": sum(states[state] for state in IN_PROGRESS),
        "needing_attention": sum(states[state] for state in NEEDS_ATTENTION),
        "in_progress_states": IN_PROGRESS,
        "attention_states": NEEDS_ATTENTION,
        "troubled_adoptions": troubled.order_by("-state_since")[:MAX_TROUBLED_ADOPTIONS],
        "awaiting_approval": Adoption.objects.filter(AWAITS_APPROVAL).count(),
        "unprotected": Adoption.objects.filter(unprotected=True).count(),
        "drift": Drift.objects.aggregate(
            fields=Count("pk"),
            adoptions=Count("adoption", distinct=True),
            reverting=Count("pk", filter=WILL_REVERT),
            latest=Max("since"),
        ),
        "troubled_clusters": Cluster.objects.exclude(error=""),
        "troubled_scans": summary.troubled_scans(),
        "activity": timeline.recent_activity(),
        **_progress_card(request, left.tally),
    }
    return render(request, "web/overview/page.html", context)


def _progress_card(request: PageRequest, tally: Tally) -> dict[str, Any]:
    account, stack, period = (
        request.GET.get(name, "").replace("\0", "") for name in ("account", "stack", "days")
    )
    period = period if period in PERIODS else USUAL_PERIOD
    context = {
        "scope": {"account": account, "stack": stack, "days": period},
        "accounts": Account.objects.values_list("name", flat=True),
        "stacks": source_names(),
        "periods": PERIODS,
    }
    try:
        days = progress(account=account, stack=stack, tally=None if account or stack else tally)
    except Refused as refusal:
        return context | {"scope_error": str(refusal)}
    plot = plot_of(days[-int(period) :])
    return context | {"plot": plot, "layers": plot.layers}
