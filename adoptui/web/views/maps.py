from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from adoptui.inventory.filters import ResourceFilter
from adoptui.inventory.models import Account, Resource
from adoptui.maps.graph import Graph, graph_of
from adoptui.web.guards import PageRequest
from adoptui.web.presenters import summary
from adoptui.web.presenters.listing import Listing, render_list
from adoptui.web.presenters.maps import drawing_of
from adoptui.web.views.inventory import facets_of


class MapListing(Listing):
    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.rows)

    @cached_property
    def page(self) -> Page[Any]:
        """All on one."""
        return Paginator(range(self.graph.count), self.graph.count or 1).page(1)


@require_safe
def map_page(request: PageRequest) -> HttpResponse:
    listing = MapListing(request, Resource.objects.all(), filter_class=ResourceFilter)
    query = urlencode(listing.filters, doseq=True)
    # A single type cannot be narrowed further by a click, so its node leads to the list.
    within = reverse("web:map" if len(listing.graph.nodes) > 1 else "web:resources")
    context = {
        "drawing": drawing_of(listing.graph, f"{within}?{query}"),
        "facets": facets_of(listing, list(Account.objects.values_list("name", flat=True))),
        "setup": None if listing.page or Resource.objects.exists() else summary.setup(),
        "filter_query": query,
    }
    return render_list(request, "web/maps/page.html", listing, **context)
