from rest_framework.fields import CharField, DateTimeField, DictField, IntegerField, UUIDField

from adoptui.api.serializers.responses import Reply


class EventSerializer(Reply):
    id = IntegerField()
    time = DateTimeField()
    actor = CharField()
    requested_by = CharField(help_text="The actor, or who asked adoptui for this. Empty if nobody did.")
    action = CharField()
    target = CharField()
    changes = DictField(help_text="Each field that changed, as [before, after].")
    adoption = UUIDField(source="adoption_id", allow_null=True)
    request_id = CharField()
