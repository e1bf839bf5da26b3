from rest_framework.fields import CharField, DateTimeField, DictField, IntegerField, UUIDField

from adoptui.api.shapes import Reply
from adoptui.api.views import ById
from adoptui.audit.filters import EventFilter
from adoptui.audit.models import Event


class EventSerializer(Reply):
    id = IntegerField()
    time = DateTimeField()
    actor = CharField()
    action = CharField()
    target = CharField()
    changes = DictField(help_text="Each field that changed, as [before, after].")
    adoption = UUIDField(source="adoption_id", allow_null=True)
    request_id = CharField()


class Events(ById):
    """The audit log, newest first."""

    queryset = Event.objects.all()
    serializer_class = EventSerializer
    filterset_class = EventFilter
