from adoptui.api.serializers.audit import EventSerializer
from adoptui.api.views.base import ById
from adoptui.audit.filters import EventFilter
from adoptui.audit.models import Event


class Events(ById):
    """The audit log, newest first."""

    queryset = Event.objects.all()
    serializer_class = EventSerializer
    filterset_class = EventFilter
