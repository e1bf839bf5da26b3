from rest_framework.fields import BooleanField, CharField, DateTimeField, IntegerField, UUIDField

from adoptui.api.serializers.configuration import Difference
from adoptui.api.serializers.requests import Body, Text
from adoptui.api.serializers.responses import Reply, TextOrNull, texts


class DriftSerializer(Difference):
    id = IntegerField()
    adoption = UUIDField(source="adoption_id")
    resource = IntegerField(source="adoption.resource_id")
    type = CharField(source="adoption.resource.type")
    name = CharField(source="adoption.resource.name")
    cluster = CharField(source="adoption.cluster.name")
    since = DateTimeField(help_text="The read that first showed it.")
    will_revert = BooleanField(help_text="Whether a managing controller will put `before` back.")
    fix = TextOrNull(help_text="Only of a field that Git has dropped, and that the live CR still has.")


class Ignored(Reply):
    ignored = texts(help_text="The fields whose drift is not reported.")


class IgnoredField(Body):
    field = Text(help_text="One of the adoption's ignored fields.")
