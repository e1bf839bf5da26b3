from django.contrib.auth.models import Group
from rest_framework.fields import CharField, IntegerField, SerializerMethodField

from adoptui.access import limits
from adoptui.api.serializers.requests import OPTIONAL, Body, Text, TextList
from adoptui.api.serializers.responses import Reply, texts


class NewLimit(Body):
    user = Text(**OPTIONAL, help_text="Either this or `group`.")
    group = Text(**OPTIONAL)
    cluster = Text(help_text="`*` for anywhere.")
    namespaces = TextList(
        **OPTIONAL, help_text="Names, in which `*` is any text. None for the whole cluster."
    )


class LimitSerializer(Reply):
    id = IntegerField()
    user = CharField(allow_null=True)
    group = CharField(allow_null=True)
    cluster = CharField()
    namespaces = texts()


class GroupChange(Body):
    members = TextList(help_text="User names.")


class NewGroup(Body):
    name = Text()
    members = TextList(**OPTIONAL, help_text="User names.")


class GroupSerializer(Reply):
    name = CharField()
    members = SerializerMethodField()

    def get_members(self, group: Group) -> list[str]:
        return limits.members_of(group)
