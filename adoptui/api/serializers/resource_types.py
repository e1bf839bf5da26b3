from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import BooleanField, CharField, ListField, SerializerMethodField

from adoptui.api.serializers.responses import Reply, mechanism, text_map, texts
from adoptui.catalog import ResourceType
from adoptui.mechanisms import MECHANISMS


class Key(Reply):
    name = CharField()
    label = CharField()  # type: ignore[assignment]
    help = CharField()
    choices = texts(help_text="Empty if any text will do.")
    refers_to = CharField(allow_null=True, help_text="The type whose identifier this key holds.")
    optional = BooleanField(help_text="Some resources have no value for it.")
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
    refusals = SerializerMethodField(help_text="For each mechanism that cannot adopt the type, why not.")
    cautions = SerializerMethodField(help_text="By mechanism, what to know before adopting.")
    unavailable = CharField(allow_null=True, help_text="Why the type cannot be listed or adopted at all.")
    on_request = CharField(allow_null=True, help_text="Why a scan leaves it out unless `types` names it.")
    part_of = CharField(allow_null=True, help_text="The key of the resource which, in ACK, includes it.")

    @extend_schema_field(Key(many=True))
    def get_keys(self, rtype: ResourceType) -> Any:
        keys = [
            {**dict(key), "name": name, "is_identifier": name == rtype.identifier_key}
            for name, key in rtype.keys.items()
        ]
        return Key(keys, many=True).data

    @extend_schema_field(ListField(child=mechanism()))
    def get_mechanisms(self, rtype: ResourceType) -> list[str]:
        return list(dict.fromkeys(known.name for known in MECHANISMS if not known.refusal(rtype)))

    @extend_schema_field(text_map())
    def get_refusals(self, rtype: ResourceType) -> dict[str, str]:
        return {known.name: reason for known in MECHANISMS if (reason := known.refusal(rtype))}

    @extend_schema_field(text_map())
    def get_cautions(self, rtype: ResourceType) -> dict[str, str]:
        return {known.name: caution for known in MECHANISMS if (caution := known.caution(rtype))}
