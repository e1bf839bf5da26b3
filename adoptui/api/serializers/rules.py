from typing import Any

from rest_framework.fields import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    IntegerField,
    UUIDField,
)

from adoptui.adoptions.models import DEFAULT_DELIVERY
from adoptui.api.serializers.batch_request import BatchDestination, Query
from adoptui.api.serializers.requests import OPTIONAL, Body, Switch, Text
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull, text_map, texts
from adoptui.rules.models import Outcome, Rule, RuleAction

_BATCH = BatchDestination._declared_fields
ACTIONS = f"One of: {', '.join(RuleAction.values)}."
FILTER = "As the query of resources/. `{}` matches everything."


class RuleChange(Body):
    """What is left out stays. Any change but pausing makes you the rule's author."""

    name = Text(**OPTIONAL)
    filter = Query(**OPTIONAL, help_text=FILTER)
    action = Text(**OPTIONAL, help_text=ACTIONS)
    enabled = Switch(**OPTIONAL, help_text="False pauses it. True also resumes one that has stopped.")
    cluster = Text(**OPTIONAL, help_text="Needed to adopt.")
    namespace = _BATCH["namespace"]
    name_template = _BATCH["name"]
    mechanism = _BATCH["mechanism"]
    labels = _BATCH["labels"]
    annotations = _BATCH["annotations"]
    provider_config = _BATCH["provider_config"]
    scope = _BATCH["scope"]
    delivery = _BATCH["delivery"]
    max_in_flight = _BATCH["max_in_flight"]
    pause_after_failures = _BATCH["pause_after_failures"]


class NewRule(RuleChange):
    """A filter, what to do with a new match, and to adopt it a batch's destination."""

    name = Text()
    filter = Query(help_text=FILTER)
    action = Text(help_text=ACTIONS)


class RuleSerializer(Reply):
    id = UUIDField()
    name = CharField()
    filter = DictField(child=texts())
    action = CharField(help_text=ACTIONS)
    enabled = BooleanField()
    state = CharField(help_text="One of: active, paused, stopped.")
    problem = Problem(allow_null=True, help_text="Why it has stopped, or cannot act for now.")
    author = CharField(source="author_name")
    cluster = TextOrNull(source="request.cluster")
    namespace = TextOrNull(source="request.namespace")
    name_template = TextOrNull(source="request.name")
    mechanism = TextOrNull(source="request.mechanism")
    labels = text_map(source="request.labels")
    annotations = text_map(source="request.annotations")
    provider_config = TextOrNull(source="request.provider_config")
    scope = TextOrNull(source="request.scope")
    delivery = CharField(source="request.delivery")
    max_in_flight = IntegerField(source="request.max_in_flight")
    pause_after_failures = IntegerField(source="request.pause_after_failures")
    created_at = DateTimeField()
    checked_at = DateTimeField(allow_null=True, help_text="When it last looked for new matches.")

    def to_representation(self, instance: Rule) -> Any:
        shown = super().to_representation(instance)
        return shown | {"delivery": shown["delivery"] or DEFAULT_DELIVERY}


class RuleMatch(Reply):
    resource = IntegerField()
    type = CharField()
    name = CharField()
    outcome = CharField(help_text=f"One of: {', '.join(o for o in Outcome if o != Outcome.EXISTING)}.")
    errors = Problem(many=True)  # type: ignore[assignment]
    batch = UUIDField(allow_null=True)
    matched_at = DateTimeField()
