from rest_framework.fields import CharField, ChoiceField, DateTimeField, IntegerField, UUIDField

from adoptui.api.serializers.responses import Reply, TextOrNull
from adoptui.notifications.models import DeliveryState, Topic


class NewsItem(Reply):
    text = CharField()
    path = CharField(help_text="Of the page that it is about.")


class NotificationSerializer(Reply):
    id = UUIDField()
    event = ChoiceField(Topic.choices)
    count = IntegerField()
    items = NewsItem(many=True, help_text="The first ten of `count`.")
    state = CharField(help_text=f"One of: {', '.join(DeliveryState.values)}.")
    attempts = IntegerField()
    error = TextOrNull()
    created_at = DateTimeField()
    sent_at = DateTimeField(allow_null=True)
