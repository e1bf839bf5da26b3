from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field, extend_schema_view
from rest_framework.fields import BooleanField, CharField, ListField, SerializerMethodField

from adoptui.api.errors import not_found
from adoptui.api.paging import OnePage
from adoptui.api.shapes import Reply, mechanism, texts
from adoptui.api.views import Collection
from adoptui.catalog import ResourceType, all_types
from adoptui.inventory.choices import checked_type
from adoptui.mechanisms import mechanisms_for
from adoptui.problems import Refused


class Key(Reply):
    name = CharField()
    label = CharField()  # type: ignore[assignment]
    help = CharField()
    choices = texts(help_text="Empty if any text will do.")
    refers_to = CharField(allow_null=True, help_text="The type whose identifier this key holds.")
    is_identifier = BooleanField(help_text="It goes in `identifier`; the others go in `additional_keys`.")


class TypeSerializer(Reply):
    type = CharField(source="name")
    title = CharField()
    service = CharField()
    kind = CharField()
    scope = CharField(help_text="`regional` or `global`.")
    identifier_help = CharField()
    keys = SerializerMethodField()
    mechanisms = SerializerMethodField()

    @extend_schema_field(Key(many=True))
    def get_keys(self, rtype: ResourceType) -> Any:
        keys = [
            {**dict(key), "name": name, "is_identifier": name == rtype.identifier_key}
            for name, key in rtype.keys.items()
        ]
        return Key(keys, many=True).data

    @extend_schema_field(ListField(child=mechanism()))
    def get_mechanisms(self, rtype: ResourceType) -> list[str]:
        return list(dict.fromkeys(known.name for known in mechanisms_for(rtype)))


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
