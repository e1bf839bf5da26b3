"""The bodies and replies of boards, progress and followed states."""

from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateField,
    DateTimeField,
    DictField,
    IntegerField,
    UUIDField,
)

from adoptui.api.serializers.requests import OPTIONAL, Body, Text
from adoptui.api.serializers.responses import Reply, TextOrNull, texts
from adoptui.stacks.stages import Stage, Step


class Address(Reply):
    address = CharField(help_text="A Terraform address or a logical ID. In a batch, failing that, a name.")
    resource = IntegerField(
        source="resource.id",
        allow_null=True,
        help_text="In the inventory. For a part that has no row there, that of its parent.",
    )
    adoption = UUIDField(source="adoption.id", allow_null=True, help_text="For a part, perhaps its parent's.")
    stage = ChoiceField(Stage.values, source="standing.stage")
    reason = CharField(source="explanation", help_text="Why it is no further, and what to do. May be empty.")


class NextStep(Reply):
    step = ChoiceField(Step.values)
    count = IntegerField(source="size", help_text="The rows that need it.")
    batch = UUIDField(allow_null=True, help_text="The batch that has the most of them.")
    adoption = UUIDField(allow_null=True, help_text="One of them.")
    pull_request = TextOrNull(help_text="For `merge`, the URL of an open pull request.")


class Board(Reply):
    counts = DictField(child=IntegerField(), help_text="The rows at each stage.")
    unlisted = IntegerField(help_text="Instances whose addresses an earlier release did not keep.")
    done = BooleanField(source="is_done", help_text="Whether all that can move is proven.")
    gaps = texts(help_text="What the board cannot show, and how to mend that.")
    next_steps = NextStep(many=True, help_text="The most pressing first.")


class StackName(Reply):
    name = CharField(source="*")


class ProgressDay(Reply):
    date = DateField(help_text="In UTC. The counts are those at its end, or now.")
    left = IntegerField(help_text="Also those whose adoption is under way, failed or degraded.")
    observed = IntegerField()
    managed = IntegerField()


class NewStateBackend(Body):
    account = Text(help_text="The account whose credentials read the object.")
    bucket = Text()
    key = Text()
    region = Text(**OPTIONAL, help_text="The bucket's. By default, the account's first.")
    name = Text(**OPTIONAL, help_text="For the state. By default its lineage decides, or else the key.")


class StateBackendSerializer(Reply):
    id = IntegerField()
    state = IntegerField(source="state_id")
    account = CharField(source="account.name")
    region = CharField()
    bucket = CharField()
    key = CharField()
    iam_statement = DictField(help_text="Grants this one object.")
    checked_at = DateTimeField(help_text="When a check last succeeded.")
    error = TextOrNull(help_text="Why the latest check failed.")
    added_by = CharField()
