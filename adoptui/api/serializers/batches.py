"""What the routes of batches answer."""

from collections import Counter
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    SerializerMethodField,
    UUIDField,
)

from adoptui.adoptions.models import DeliveryName
from adoptui.api.serializers.adoptions import Diagnosis
from adoptui.api.serializers.promotion import Approval, FieldChange
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull, mechanism
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.models import Batch, BatchState, Verb
from adoptui.core import problems


class Skipped(Reply):
    resource = IntegerField(allow_null=True)
    row = IntegerField(allow_null=True, help_text="Of an imported file.")
    type = TextOrNull()
    name = TextOrNull()
    errors = Problem(many=True)  # type: ignore[assignment]


class CountedWarning(Reply):
    code = CharField()
    field = CharField()
    message = CharField()
    count = IntegerField(help_text="Of the items that have it.")


class WithWarnings(Reply):
    warnings = SerializerMethodField()

    @extend_schema_field(CountedWarning(many=True))
    def get_warnings(self, plan: Any) -> list[dict[str, Any]]:
        warnings: Counter[problems.Problem] = plan.warnings
        return [{**warning.as_dict(), "count": count} for warning, count in warnings.items()]


class PlannedItem(Reply):
    resource = IntegerField(source="resource.pk")
    type = CharField(source="resource.type")
    mechanism = mechanism()
    namespace = CharField(source="plan.destination.namespace")
    name = CharField(source="plan.destination.name")
    manifest = DictField(source="reviewed_manifest")
    warnings = Problem(many=True, source="plan.warnings")


class Related(Reply):
    resource = IntegerField(source="resource.pk")
    type = CharField(source="resource.type")
    name = CharField(source="resource.name")
    relation = CharField(help_text="It is a `parent`, `child` or `part` of the resource `of`.")
    of = IntegerField(source="of.pk")


class OtherUser(Reply):
    resource = IntegerField(source="pk")
    type = CharField()
    name = CharField()


class Dependency(Reply):
    resource = IntegerField(source="resource.pk", allow_null=True, help_text="Null outside the inventory.")
    type = CharField(source="resource.type", allow_null=True)
    name = CharField(help_text="Outside the inventory, whatever names it.")
    relation = CharField(help_text="It is `used` by the resource `of`, or is its `child` or `part`.")
    of = IntegerField(source="of.pk")
    field = TextOrNull(source="setting", help_text="The setting by which one of the two names the other.")
    shared = BooleanField(source="is_shared", help_text="Whether resources outside the plan need it too.")
    shared_count = IntegerField(help_text="How many do.")
    shared_with = OtherUser(many=True, help_text="The first three.")


class StaysBehind(Dependency):
    reason = Problem(source="stays")
    can_be_ticked = BooleanField(help_text="By `take_along`, or by taking it out of `leave_out`.")


class WithDependencies(Reply):
    dependencies = Dependency(many=True, help_text="What `include_dependencies` added.")
    stays_behind = StaysBehind(many=True, help_text="What it found, and did not add.")


class BatchPreview(WithWarnings, WithDependencies):
    errors = Problem(many=True, help_text="With any, the batch cannot start.")  # type: ignore[assignment]
    items = PlannedItem(many=True)
    skipped = Skipped(many=True)
    related = Related(many=True, help_text="Not in the batch, and offered.")
    digest = CharField()


class NamedItem(Reply):
    adoption = UUIDField(source="adoption_id")
    type = CharField()
    name = CharField()


class LeftItem(NamedItem):
    errors = Problem(many=True)  # type: ignore[assignment]


class PromotableItem(NamedItem):
    changes = FieldChange(many=True)
    warnings = Problem(many=True)


class BatchAction(Reply):
    id = IntegerField()
    action = CharField(help_text=f"One of: {', '.join(Verb.values)}.")
    requested_by = CharField()
    created_at = DateTimeField()
    finished_at = DateTimeField(allow_null=True, help_text="Null while some are `pending`.")
    counts = DictField(child=IntegerField(), help_text="Of adoptions: `done`, `pending` and `left`.")
    left = LeftItem(many=True)


class BatchPromotionPlan(WithWarnings):
    ready = BooleanField(source="is_ready")
    created_at = DateTimeField(source="operation.created_at")
    counts = DictField(child=IntegerField(), source="operation.counts")
    items = PromotableItem(many=True)
    left = LeftItem(many=True, source="operation.left")
    digest = TextOrNull(help_text="Null until it is ready.")


class BatchSummary(Reply):
    id = UUIDField()
    state = CharField(help_text=f"One of: {', '.join(BatchState.values)}.")
    diagnosis = Diagnosis(allow_null=True)
    counts = DictField(child=IntegerField(), help_text="Of its adoptions, for every state.")
    total = IntegerField()
    skipped_count = IntegerField()
    source = CharField()  # type: ignore[assignment]
    cluster = CharField()
    namespace = CharField()
    delivery = ChoiceField(DeliveryName.choices)
    max_in_flight = IntegerField()
    pause_after_failures = IntegerField()
    requested_by = CharField()
    created_at = DateTimeField()
    finished_at = DateTimeField(allow_null=True)


class BatchSerializer(BatchSummary):
    skipped = Skipped(many=True)
    approval = SerializerMethodField()
    last_action = SerializerMethodField()

    @extend_schema_field(Approval(allow_null=True))
    def get_approval(self, batch: Batch) -> dict[str, str] | None:
        return {"digest": awaited.digest} if (awaited := BatchApproval.of(batch)) else None

    @extend_schema_field(BatchAction(allow_null=True))
    def get_last_action(self, batch: Batch) -> Any:
        operation = batch.last_action
        return operation and BatchAction(operation).data


class StartedBatch(BatchSerializer, WithDependencies):
    related = Related(many=True, help_text="What belongs with its resources, and is not in it.")
