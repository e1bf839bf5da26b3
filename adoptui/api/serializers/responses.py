"""Parts that several replies share."""

from typing import Any

from rest_framework import serializers
from rest_framework.fields import CharField

from adoptui.mechanisms import MECHANISM_NAMES


class Reply(serializers.Serializer[Any]):
    """Only ever written, so the schema marks every field as present."""


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=CharField(), **options)


def text_map(**options: Any) -> serializers.DictField:
    return serializers.DictField(child=CharField(), **options)


def mechanism() -> serializers.ChoiceField:
    return serializers.ChoiceField(MECHANISM_NAMES)


class TextOrNull(CharField):
    """The database holds "nothing" as empty text."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, **options)

    def to_representation(self, value: str) -> Any:
        return value or None


class Candidate(Reply):
    type = CharField()
    name = CharField()
    arn = CharField()
    region = CharField()
    identifier = CharField()
    additional_keys = text_map()


class Problem(Reply):
    code = CharField()
    field = CharField(help_text="The request's field that is at fault, or empty.")
    message = CharField()
    candidates = Candidate(many=True, required=False, help_text="Only with the code `ambiguous`.")

    def to_representation(self, instance: Any) -> Any:
        return super().to_representation(instance if isinstance(instance, dict) else instance.as_dict())


class Errors(Reply):
    errors = Problem(many=True)  # type: ignore[assignment]
    warnings = Problem(many=True, required=False)
