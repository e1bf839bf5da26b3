from rest_framework.fields import CharField, DictField, IntegerField

from adoptui.api.serializers.responses import Reply, TextOrNull
from adoptui.maps.stages import STAGES


class MapNode(Reply):
    id = CharField(help_text="By which the edges name it.")
    resource = IntegerField(allow_null=True, help_text="Null for a folded group.")
    name = CharField()
    service = CharField()
    type = TextOrNull(help_text="Null for a folded service.")
    count = IntegerField(help_text="Of the resources that it stands for.")
    stage = TextOrNull(help_text=f"One of: {', '.join(STAGES)}. Null if its resources differ.")
    stages = DictField(child=IntegerField(), help_text="How many of its resources are in each stage.")


class MapEdge(Reply):
    user = CharField()
    used = CharField()
    count = IntegerField(help_text="Of the relations that it stands for.")


class Map(Reply):
    count = IntegerField(help_text="Of resources.")
    nodes = MapNode(many=True)
    edges = MapEdge(many=True)
