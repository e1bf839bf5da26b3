from rest_framework.fields import BooleanField, CharField, DateTimeField, IntegerField

from adoptui.access import own_tokens
from adoptui.api.serializers.requests import OPTIONAL, Body, Id, Text
from adoptui.api.serializers.responses import Reply


class Days(Id):
    default_error_messages = {"invalid": "Give the days as a whole number."}


class NewToken(Body):
    name = Text(help_text="What will use it.")
    days = Days(**OPTIONAL, help_text=f"How long it lasts. Default: {own_tokens.USUAL_DAYS}.")


class TokenSerializer(Reply):
    id = IntegerField()
    name = CharField()
    hint = CharField(help_text="Its first characters.")
    created_at = DateTimeField()
    expires_at = DateTimeField(allow_null=True)
    expired = BooleanField(source="is_expired")


class IssuedTokenSerializer(TokenSerializer):
    token = CharField(help_text="Shown only this once.")
