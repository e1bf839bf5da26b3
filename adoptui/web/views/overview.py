from django.db.models import Count, Max
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from adoptui.adoptions.drift.filters import WILL_REVERT
from adoptui.adoptions.models import AWAITS_APPROVAL, Adoption, Drift
from adoptui.adoptions.states import NEEDS_ATTENTION
from adoptui.clusters.models import Cluster
from adoptui.inventory.coverage import remaining
from adoptui.owners.display import unread_clusters
from adoptui.web.guards import PageRequest
from adoptui.web.presenters import summary, timeline
from adoptui.web.presenters.states import IN_PROGRESS

MAX_TROUBLED_ADOPTIONS = 5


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
        "coverage": summary.combined(services),
        "in_progress": sum(states[state] for state in IN_PROGRESS),
        "needing_attention": sum(states[state] for state in NEEDS_ATTENTION),
        "in_progress_states": IN_PROGRESS,
        "attention_states": NEEDS_ATTENTION,
        "troubled_adoptions": troubled.order_by("-state_since")[:MAX_TROUBLED_ADOPTIONS],
        "awaiting_approval": Adoption.objects.filter(AWAITS_APPROVAL).count(),
        "drift": Drift.objects.aggregate(
            fields=Count("pk"),
            adoptions=Count("adoption", distinct=True),
            reverting=Count("pk", filter=WILL_REVERT),
            latest=Max("since"),
        ),
        "troubled_clusters": Cluster.objects.exclude(error=""),
        "troubled_scans": summary.troubled_scans(),
        "activity": timeline.recent_activity(),
    }
    return render(request, "web/overview/page.html", context)
