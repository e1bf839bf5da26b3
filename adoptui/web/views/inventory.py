from typing import Any

from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from adoptui.access.models import Role
from adoptui.adoptions.models import Adoption
from adoptui.catalog import get_type, service
from adoptui.configuration import relations, snapshots
from adoptui.configuration.history import changes_of, last_read_at
from adoptui.core.problems import Refused, counted
from adoptui.core.rows import distinct_values
from adoptui.inventory.filters import OWNERS, STATES
from adoptui.inventory.models import Account, Resource, Triage
from adoptui.maps.graph import graph_around
from adoptui.owners.display import attach_owners, stack_names, unread_clusters
from adoptui.owners.terraform.removed import terraform_holds
from adoptui.web.guards import PageRequest, role_required
from adoptui.web.presenters import summary
from adoptui.web.presenters.inventory_listing import InventoryListing
from adoptui.web.presenters.inventory_rows import rows_of
from adoptui.web.presenters.listing import Facet, Listing, render_list
from adoptui.web.presenters.maps import drawing_of
from adoptui.web.presenters.paging import paged
from adoptui.web.presenters.states import look_of

MAX_PARTS_SHOWN = 25
CARD_PAGE_SIZE = 10
MAX_STACKS_OFFERED = 500
SHOWN = (
    *("name", "type", "region", "identity", "tags", "state", "adoption_id", "aws_owned", "will_not_adopt"),
    *("account__name", "account__account_id"),
)


@require_safe
def resource_list(request: PageRequest) -> HttpResponse:
    diagnosis = Subquery(Adoption.objects.filter(pk=OuterRef("adoption_id")).order_by().values("diagnosis"))
    rows = Resource.objects.select_related("account").only(*SHOWN).annotate(diagnosis=diagnosis)
    listing = InventoryListing(request, rows)
    is_bare = not listing.page.paginator.count and not Resource.objects.exists()
    setup = summary.setup() if is_bare else None
    accounts = list(Account.objects.values_list("name", flat=True))
    attach_owners(list(listing.page))
    context = {
        "rows": rows_of(listing),
        "facets": facets_of(listing, accounts),
        "setup": setup,
        "spans_accounts": len(accounts) > 1,
        "filter_query": urlencode(listing.filters, doseq=True),
        "unread_clusters": unread_clusters(),
    }
    return render_list(request, "web/owners/inventory.html", listing, **context)


def facets_of(listing: Listing, accounts: list[str]) -> list[Facet]:
    known_types = [get_type(name) for name in distinct_values(Resource, "type")]
    services = listing.facet(
        "service", {rtype.service: service(rtype.service).title for rtype in known_types}
    )
    types = {rtype.name: rtype.title for rtype in known_types if services.chosen in ("", rtype.service)}
    facets = [
        listing.facet("account", accounts),
        listing.facet("region", distinct_values(Resource, "region")),
        services,
        listing.facet("type", types),
        listing.facet("state", {state: look_of(state).label for state in STATES}),
        listing.facet("owner", OWNERS),
        listing.facet("triage", dict(Triage.choices)),
        listing.facet("stack", stack_names()[:MAX_STACKS_OFFERED]),
    ]
    return [facet for facet in facets if facet.options or facet.name != "stack"]


@require_safe
def resource_detail(request: PageRequest, pk: int) -> HttpResponse:
    resource = get_object_or_404(Resource.objects.select_related("account"), pk=pk)
    history = list(Adoption.objects.filter(fingerprint=resource.fingerprint).select_related("cluster"))
    holder = next((adoption for adoption in history if adoption.pk == resource.adoption_id), None)
    related = {
        "parts": resource.parts().order_by("type", "name")[:MAX_PARTS_SHOWN],
        "parent": resource.parent(),
    }
    attach_owners([resource])
    owners = {"has_removed_blocks": terraform_holds(resource), "unread_clusters": unread_clusters()}
    context = {"resource": resource, "history": history, "holder": holder, **related, **owners}
    if (graph := graph_around(resource)).edges:
        context["drawing"] = drawing_of(graph, reverse("web:resources", query={"related_to": pk}))
    return render(request, "web/inventory/detail.html", context | _settings_cards(request, resource))


def _settings_cards(request: PageRequest, resource: Resource) -> dict[str, Any]:
    snapshot = snapshots.current().filter(resource=resource).first()
    user_ids = list(relations.users_of(resource).order_by("type", "name", "pk").values_list("pk", flat=True))
    used_by = paged(request, user_ids, "used-by", CARD_PAGE_SIZE)
    shown = relations.used_by(resource).filter(resource__in=used_by["page"].object_list)
    used_by["page"].object_list = [relations.link_from(relation) for relation in shown]
    return {
        "snapshot": snapshot,
        "read_at": snapshot and last_read_at(snapshot),
        "changes": paged(request, changes_of(resource), "changes", CARD_PAGE_SIZE),
        "history_days": snapshots.HISTORY_DAYS,
        "uses": paged(request, relations.uses(resource), "uses", CARD_PAGE_SIZE),
        "used_by": used_by,
    }


@require_POST
@role_required(Role.OPERATOR)
def read_settings(request: PageRequest, pk: int) -> HttpResponse:
    resource = get_object_or_404(Resource.objects.select_related("account"), pk=pk)
    known = snapshots.current().filter(resource=resource).first()
    try:
        read = snapshots.read_on_request(resource)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        found = known.configuration.differences_to(read.configuration) if known else []
        outcome = f" {counted(len(found), 'setting') if found else 'No setting'} changed since the last read."
        messages.success(request, f"Read from AWS.{outcome if known else ''}")
    return redirect("web:resource", pk)
