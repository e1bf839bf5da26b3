from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions.models import Adoption
from adoptui.api.serializers.configuration import Relations, ResourceConfiguration, SettingChange
from adoptui.api.serializers.maps import Map
from adoptui.api.serializers.owners import (
    HCL,
    Marked,
    MarkRequest,
    Reason,
    Remaining,
    ResourceSelection,
    hcl,
)
from adoptui.api.serializers.resources import ResourceSerializer
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById
from adoptui.api.views.exports import AnyAccept
from adoptui.catalog import service_names
from adoptui.configuration import history, relations, snapshots
from adoptui.configuration.models import Snapshot
from adoptui.inventory import exclusions, selection
from adoptui.inventory.coverage import remaining
from adoptui.inventory.filters import OWNERS, ResourceFilter
from adoptui.inventory.models import Resource
from adoptui.maps.graph import graph_around, graph_of
from adoptui.owners.display import attach_owners
from adoptui.owners.export import csv_download
from adoptui.owners.terraform.removed import removed_blocks

TAG_HELP = ResourceFilter.base_filters["tag"].extra["help_text"]

# Types that the schema's generator cannot work out from the filters.
extend_schema_field({"type": "string", "enum": list(service_names())})(ResourceFilter.of_service)
extend_schema_field({"type": "array", "items": {"type": "string"}, "description": TAG_HELP})(
    ResourceFilter.tagged
)
extend_schema_field(int)(ResourceFilter.changed_in)
extend_schema_field(int)(ResourceFilter.parts)
extend_schema_field(int)(ResourceFilter.neighbours)
extend_schema_field({"type": "string", "enum": list(OWNERS)})(ResourceFilter.owned_by)

IDS = OpenApiParameter("resources", description="Only these ids, with commas between them.")


class Resources(ById):
    """The inventory, by name: what the scans found in AWS."""

    queryset = Resource.objects.select_related("account").annotate(
        adoption_mode=Subquery(Adoption.objects.filter(pk=OuterRef("adoption_id")).order_by().values("mode"))
    )
    serializer_class = ResourceSerializer
    filterset_class = ResourceFilter
    write_role = Role.OPERATOR

    def paginate_queryset(self, queryset: Any) -> list[Any]:
        """The ids first, which an index alone can pick."""
        ids = super().paginate_queryset(queryset.values_list("pk", flat=True))
        return list(self.get_queryset().filter(pk__in=ids or []))

    def get_serializer(self, *rows: Any, **options: Any) -> Any:
        if rows:
            attach_owners(rows[0] if options.get("many") else rows)
        return super().get_serializer(*rows, **options)

    @extend_schema(filters=True, parameters=[IDS], responses={(200, "text/csv"): OpenApiTypes.STR})
    @action(detail=False, content_negotiation_class=AnyAccept)
    def export(self, request: Request) -> StreamingHttpResponse:
        """The filtered list as CSV, which `imports/` reads back."""
        return csv_download(_queried(request))

    @extend_schema(responses=Remaining)
    @action(detail=False)
    def left(self, request: Request) -> Response:
        """How much is left to adopt, by service, account and source stack. `triage=left` lists it."""
        return Response(Remaining(remaining()).data)

    @extend_schema(
        operation_id="resources_removed_blocks_list",
        filters=True,
        parameters=[IDS],
        responses={(200, HCL): OpenApiTypes.STR, 400: Errors},
    )
    @action(detail=False, url_path="removed-blocks", content_negotiation_class=AnyAccept)
    def all_removed_blocks(self, request: Request) -> HttpResponse:
        """The `removed` blocks with which Terraform lets go of these resources and their parts."""
        return hcl(removed_blocks(_queried(request)))

    @extend_schema(responses={(200, HCL): OpenApiTypes.STR})
    @action(detail=True, url_path="removed-blocks", content_negotiation_class=AnyAccept)
    def removed_blocks(self, request: Request, **path: str) -> HttpResponse:
        """The `removed` blocks for it and its parts. Empty if Terraform is not known to hold them."""
        return hcl(removed_blocks(Resource.objects.filter(pk=self.get_object().pk)))

    @extend_schema(request=MarkRequest, responses={200: Marked, 409: Errors})
    @action(methods=["post"], detail=False)
    def mark(self, request: Request) -> Response:
        """Mark resources "will not adopt". Those with an adoption are skipped."""
        return Response(Marked(exclusions.mark(actor=self.actor, **MarkRequest.chosen(request))).data)

    @extend_schema(request=ResourceSelection, responses=Marked)
    @action(methods=["post"], detail=False)
    def unmark(self, request: Request) -> Response:
        """Clear the exclusion "will not adopt" of resources."""
        return Response(Marked(exclusions.clear(actor=self.actor, **ResourceSelection.chosen(request))).data)

    @extend_schema(request=Reason, responses={200: ResourceSerializer, 409: Errors})
    @action(methods=["put"], detail=True, url_path="will-not-adopt")
    def will_not_adopt(self, request: Request, **path: str) -> Response:
        """Mark it "will not adopt"."""
        exclusions.mark(actor=self.actor, resources=self._row(), **Reason.read(request))
        return self.reply(self.get_object())

    @extend_schema(responses={200: ResourceSerializer})
    @will_not_adopt.mapping.delete
    def clear_will_not_adopt(self, request: Request, **path: str) -> Response:
        """Clear its exclusion."""
        exclusions.clear(actor=self.actor, resources=self._row())
        return self.reply(self.get_object())

    @extend_schema(responses=ResourceConfiguration)
    @action(detail=True)
    def configuration(self, request: Request, **path: str) -> Response:
        """Its settings, as they were last read."""
        return _settings(snapshots.current().filter(resource=self.get_object()).first())

    @extend_schema(request=None, responses={200: ResourceConfiguration, 400: Errors})
    @configuration.mapping.post
    def read_configuration(self, request: Request, **path: str) -> Response:
        """Read its settings from AWS now. For an adopted resource, that finds drift as a scan does."""
        return _settings(snapshots.read_on_request(self.get_object()))

    @extend_schema(filters=False, responses={200: SettingChange(many=True), 400: Errors})
    @action(detail=True)
    def changes(self, request: Request, **path: str) -> Response:
        """How its settings have changed, newest first."""
        changes: Any = history.changes_of(self.get_object())
        page = super().paginate_queryset(changes)
        return self.get_paginated_response(SettingChange(page, many=True).data)

    @extend_schema(responses=Relations)
    @action(detail=True)
    def relations(self, request: Request, **path: str) -> Response:
        """The resources that its settings name, and those whose settings name it."""
        row = self.get_object()
        used_by = map(relations.link_from, relations.used_by(row))
        return Response(Relations({"uses": relations.uses(row), "used_by": used_by}).data)

    @extend_schema(
        operation_id="resources_map_list", filters=True, parameters=[IDS], responses={200: Map, 400: Errors}
    )
    @action(detail=False, url_path="map")
    def map_of_all(self, request: Request) -> Response:
        """The filtered list with its relations, as the map draws it."""
        return Response(Map(graph_of(_queried(request))).data)

    @extend_schema(responses=Map)
    @action(detail=True, url_path="map")
    def map_around(self, request: Request, **path: str) -> Response:
        """It, what it uses and what uses it, as its page draws them."""
        return Response(Map(graph_around(self.get_object())).data)

    def _row(self) -> QuerySet[Resource]:
        return Resource.objects.filter(pk=self.get_object().pk)


def _settings(snapshot: Snapshot | None) -> Response:
    read = snapshot or Snapshot()
    read_at = snapshot and history.last_read_at(snapshot)
    reply = ResourceConfiguration({"read_at": read_at, "settings": read.settings, "unread": read.unread})
    return Response(reply.data)


def _queried(request: Request) -> QuerySet[Resource]:
    rows = selection.by_filter(selection.filters_in(request.query_params))
    if "resources" in request.query_params:
        return rows & selection.by_ids(",".join(request.query_params.getlist("resources")).split(","))
    return rows
