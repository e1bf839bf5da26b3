from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view

from adoptui.api.errors import not_found
from adoptui.api.paging import OnePage
from adoptui.api.serializers.resource_types import TypeSerializer
from adoptui.api.views.base import Collection
from adoptui.catalog import ResourceType, all_types
from adoptui.core.problems import Refused
from adoptui.inventory.choices import checked_type


@extend_schema_view(retrieve=extend_schema(parameters=[OpenApiParameter("type", str, OpenApiParameter.PATH)]))
class Types(Collection):
    """The kinds of AWS resource that can be adopted, and the keys that identify each."""

    serializer_class = TypeSerializer
    pagination_class = OnePage
    filter_backends = ()
    lookup_field = "type"
    lookup_value_regex = "[^/]+"

    def get_queryset(self) -> Any:
        return all_types()

    def get_object(self) -> ResourceType:
        try:
            return checked_type(self.kwargs["type"], "type")
        except Refused as refusal:
            raise not_found(str(refusal), "type") from refusal
