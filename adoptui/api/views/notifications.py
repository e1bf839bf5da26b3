from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.serializers.notifications import NotificationSerializer
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById
from adoptui.notifications.models import Notification
from adoptui.notifications.news import send_test


class Notifications(ById):
    """What was sent to the webhook in the last 30 days, newest first."""

    queryset = Notification.objects.all()
    serializer_class = NotificationSerializer

    @extend_schema(request=None, responses={202: NotificationSerializer, 409: Errors})
    @action(methods=["post"], detail=False)
    def test(self, request: Request) -> Response:
        """Send a test message."""
        return self.reply(send_test(actor=self.actor), HTTPStatus.ACCEPTED)
