from adoptui.adoptions.audit_search import EventFilter
from adoptui.api.serializers.audit import EventSerializer
from adoptui.api.views.base import ById
from adoptui.audit.models import Event
from adoptui.audit.requesters import with_requesters


class Events(ById):
    """The audit log, newest first."""

    queryset = with_requesters(Event.objects.all())
    serializer_class = EventSerializer
    filterset_class = EventFilter
