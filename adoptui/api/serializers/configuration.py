"""A resource's settings, their history, and its relations."""

from typing import Any

from rest_framework.fields import CharField, DateTimeField, DictField, IntegerField, JSONField

from adoptui.api.serializers.responses import Reply


class Unread(Reply):
    field = CharField(help_text="A setting at the top level. Empty for every setting but the tags.")
    action = CharField(help_text="The IAM action of the call that failed.")
    code = CharField()
    message = CharField()


class ResourceConfiguration(Reply):
    read_at = DateTimeField(allow_null=True, help_text="Null if they have never been read.")
    settings = DictField(help_text="Under AWS's names. A secret is a keyed digest: `(secret ab12:…)`.")
    unread = Unread(many=True)


class Difference(Reply):
    field = CharField(help_text="The setting's path, with dots. A list or a policy differs as a whole.")
    before = JSONField(help_text="Null where the setting was absent.")
    after = JSONField(help_text="Null where the setting is absent.")


class SettingChange(Difference):
    time = DateTimeField(help_text="Of the read that first showed it.")


def _of_the_other(name: str) -> dict[str, Any]:
    return {"source": f"resource.{name}", "allow_null": True, "help_text": "Null outside the inventory."}


class Link(Reply):
    resource = IntegerField(**_of_the_other("pk"))
    type = CharField(**_of_the_other("type"))
    name = CharField(**_of_the_other("name"))
    arn = CharField(help_text="Outside the inventory, whatever names it: an ARN, an ID or a name.")
    field = CharField(help_text="The setting that names the other, in the resource that uses.")


class Relations(Reply):
    uses = Link(many=True)
    used_by = Link(many=True)
