"""Request bodies. Only their shape is checked here; the services judge what they say."""

import re
from collections.abc import Iterator, Mapping
from http import HTTPStatus
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from adoptui.api.errors import ApiError
from adoptui.core.problems import Problem, Refused, did_you_mean

MAX_TEXT_LENGTH = 2048
MAX_ITEMS = 500
MAX_UNKNOWN_FIELDS_NAMED = 20
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

# Null means absent, so an optional field's schema allows it.
OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}


class Text(serializers.CharField):
    default_error_messages = {
        "invalid": "Give text, in double quotes.",
        "null": "Give text, in double quotes.",
        "max_length": "Use at most {max_length} characters.",
        "unstorable": "Remove the NUL or the unpaired surrogate from the text.",
    }

    def __init__(self, *, max_length: int | None = MAX_TEXT_LENGTH, **options: Any) -> None:
        super().__init__(max_length=max_length, allow_blank=True, trim_whitespace=False, **options)

    def to_internal_value(self, data: Any) -> str:
        # An integer's digits are exact. A float's are not: 1.10 has already become 1.1.
        if type(data) not in (str, int):
            self.fail("invalid")
        if UNSTORABLE.search(text := str(data)):
            self.fail("unstorable")
        return text


class TextList(serializers.ListField):
    child = Text()
    default_error_messages = {"not_a_list": f'Give a list of at most {MAX_ITEMS} texts, like ["a", "b"].'}

    def to_internal_value(self, data: Any) -> list[str]:
        if not isinstance(data, list) or len(data) > MAX_ITEMS:
            self.fail("not_a_list")
        return super().to_internal_value(data)


class TextMap(serializers.DictField):
    child = Text()
    default_error_messages = {"not_a_dict": f"Give an object of at most {MAX_ITEMS} keys, each with text."}

    def to_internal_value(self, data: Any) -> dict[str, str]:
        if not isinstance(data, dict) or len(data) > MAX_ITEMS:
            self.fail("not_a_dict")
        key = Text()
        return super().to_internal_value({key.run_validation(k): v for k, v in _stated(data).items()})


class Switch(serializers.BooleanField):
    default_error_messages = {"invalid": "Give true or false, without quotes."}

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            self.fail("invalid")
        return data


class Id(serializers.IntegerField):
    default_error_messages = {"invalid": "Give the id as a whole number."}

    def to_internal_value(self, data: Any) -> int:
        if type(data) not in (str, int) or not re.fullmatch(r"[0-9]{1,30}", str(data)):
            self.fail("invalid")
        return int(data)


class Body(serializers.Serializer[Any]):
    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        """The fields that the request states. Raises Refused."""
        # Django reads such a body as empty, which would make a PATCH succeed and change nothing.
        if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
            raise ApiError(HTTPStatus.LENGTH_REQUIRED, "length_required", "Send a Content-Length header.")
        stated = _stated(dict(request.data))
        body = cls(data=stated)
        unknown = [name for name in stated if name not in body.fields][:MAX_UNKNOWN_FIELDS_NAMED]
        errors = [_unknown_field(name[:MAX_TEXT_LENGTH], list(body.fields)) for name in unknown]
        if not body.is_valid():
            errors += [error for name, detail in body.errors.items() for error in _problems(name, detail)]
        if errors:
            raise Refused(*errors)
        return dict(body.validated_data)


def _stated(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _unknown_field(name: str, known: list[str]) -> Problem:
    fix = did_you_mean(name, known) or f" It takes: {', '.join(known)}."
    return Problem("unknown_key", name, f'This request has no field "{name}".{fix}')


def _problems(field: str, detail: Any) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _problems(field if isinstance(key, int) else f"{field}.{key}", inner)
    elif detail[0].code == "required":
        yield Problem("required", field, f'Add the field "{field}".')
    else:
        yield Problem("invalid_value", field, " ".join(detail))
