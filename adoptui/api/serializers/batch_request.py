"""The bodies that start a batch."""

from dataclasses import fields
from typing import Any

from rest_framework import serializers

from adoptui.api.serializers.adoption_request import NewAdoption
from adoptui.api.serializers.requests import OPTIONAL, Body, Id, Switch, Text
from adoptui.batches.request import (
    DEFAULT_MAX_IN_FLIGHT,
    DEFAULT_PAUSE_AFTER_FAILURES,
    MAX_RESOURCES,
    BatchRequest,
)
from adoptui.batches.templating import HELP

_SINGLE = NewAdoption._declared_fields


class Count(Id):
    default_error_messages = {"invalid": "Give a whole number, or 0 to turn this off."}

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=MAX_RESOURCES, **options)


class Ids(serializers.ListField):
    child = Id()
    default_error_messages = {"not_a_list": f"Give a list of at most {MAX_RESOURCES:,} ids, like [1, 2]."}

    def to_internal_value(self, data: Any) -> list[int]:
        if not isinstance(data, list) or len(data) > MAX_RESOURCES:
            self.fail("not_a_list")
        try:
            return [self.child.to_internal_value(entry) for entry in data]
        except serializers.ValidationError:
            self.fail("not_a_list")


class Query(serializers.DictField):
    default_error_messages = {
        "not_a_dict": 'Give an object with text, or a list of texts, for each key: {{"type": "s3.Bucket"}}.'
    }

    def to_internal_value(self, data: Any) -> dict[str, list[str]]:
        if not isinstance(data, dict):
            self.fail("not_a_dict")
        text = Text()
        lists = {name: value if isinstance(value, list) else [value] for name, value in data.items()}
        return {
            text.run_validation(name): [
                text.run_validation(str(value).lower() if isinstance(value, bool) else value)
                for value in values
            ]
            for name, values in lists.items()
        }


class BatchDestination(Body):
    """Where a batch's resources go, and how fast."""

    cluster = Text()
    namespace = Text(**OPTIONAL, help_text=f"Needed unless every kind is cluster-scoped. It may hold {HELP}.")
    name = Text(**OPTIONAL, help_text="A template too. By default, derived from each AWS name.")
    mechanism = _SINGLE["mechanism"]
    labels = _SINGLE["labels"]
    annotations = _SINGLE["annotations"]
    provider_config = _SINGLE["provider_config"]
    scope = _SINGLE["scope"]
    delivery = _SINGLE["delivery"]
    max_in_flight = Count(
        **OPTIONAL,
        help_text=f"Unconfirmed CRs at a time: {DEFAULT_MAX_IN_FLIGHT} by default, 0 for any number.",
    )
    pause_after_failures = Count(
        **OPTIONAL, help_text=f"Failures in a row: {DEFAULT_PAUSE_AFTER_FAILURES} by default, 0 for never."
    )
    include_related = Switch(**OPTIONAL, help_text="Also adopt all that the plan offers as `related`.")
    include_dependencies = Switch(
        **OPTIONAL, help_text="Also adopt their children, and what any of those uses, to any depth."
    )


class NewBatch(BatchDestination):
    """`resources` or `filter`, and a destination."""

    resources = Ids(**OPTIONAL, help_text="Ids from the inventory.")
    filter = Query(**OPTIONAL, help_text="As the query of resources/.")
    include_aws_owned = Switch(**OPTIONAL, help_text="With `filter`: do not skip what AWS made as a default.")
    leave_out = Ids(**OPTIONAL, help_text="Ids from the plan's `dependencies` to do without.")
    take_along = Ids(**OPTIONAL, help_text="Ids from the plan's `stays_behind` to adopt after all.")
    digest = Text(**OPTIONAL, help_text="Of the preview. With it, only exactly that plan is started.")


def batch_request(stated: dict[str, Any]) -> BatchRequest:
    """From what `BatchDestination.read`, or that of a subclass, returned."""
    return BatchRequest(**{f.name: stated[f.name] for f in fields(BatchRequest) if f.name in stated})
