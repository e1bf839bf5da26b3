"""The bodies and replies of approval and promotion."""

from rest_framework.fields import CharField, IntegerField, JSONField

from adoptui.api.serializers.requests import OPTIONAL, Body, Text, TextList
from adoptui.api.serializers.responses import Problem, Reply


class FieldChange(Reply):
    field = CharField()
    # Either may be null, which "any value" covers. Said again, it would match both halves of a oneOf.
    before = JSONField(help_text="In the custom resource now.")
    after = JSONField(help_text="In AWS now, and so in the custom resource once promoted.")


class PromotionPlan(Reply):
    changes = FieldChange(many=True)
    compared = IntegerField(help_text="The fields that were read, and that the handover is held against.")
    warnings = Problem(many=True)
    errors = Problem(many=True)  # type: ignore[assignment]
    digest = CharField()


class Confirmation(Body):
    digest = Text(help_text="Of the plan that you read.")
    acknowledge = TextList(**OPTIONAL, help_text="The code of each of that plan's warnings.")


class Approval(Reply):
    digest = CharField(help_text="Names the request that awaits approval. Send it to approve or reject.")


class Decision(Body):
    digest = Text(
        **OPTIONAL, help_text="The `approval.digest` that you read. Approving a promotion needs it."
    )


class Rejection(Decision):
    reason = Text(**OPTIONAL)
