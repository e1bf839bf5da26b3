"""What the routes of batches answer."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet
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
from rest_framework.serializers import ListSerializer

from adoptui.adoptions.models import DeliveryName
from adoptui.api.serializers.adoptions import Diagnosis
from adoptui.api.serializers.plans import Skipped, WithRelatives, WithWarnings
from adoptui.api.serializers.promotion import Approval, FieldChange
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull
from adoptui.batches.approvals import BatchApproval
from adoptui.batches.models import Batch, BatchState, Verb


class FirstOf(ListSerializer[Any]):
    """All of a small batch's. A route pages through those of a large one."""

    def __init__(self, child: Reply, route: str, **options: Any) -> None:
        help_text = f"Of a large batch, only the first. batches/ID/{route}/ has them all."
        super().__init__(child=child, help_text=help_text, **options)

    def to_representation(self, data: QuerySet[Any]) -> list[Any]:  # type: ignore[override]
        return super().to_representation(data.all()[: settings.SMALL_BATCH_SIZE])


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
    counts = DictField(
        child=IntegerField(),
        source="outcomes",
        help_text="Of adoptions: `done`, `under_way`, `fell_short`, `pending` and `left`.",
    )
    left = FirstOf(LeftItem(), "left")


class BatchPromotionPlan(WithWarnings):
    ready = BooleanField(source="is_ready")
    created_at = DateTimeField(source="operation.created_at")
    counts = DictField(child=IntegerField(), source="operation.counts")
    items = FirstOf(PromotableItem(), "promotion/items")
    left = FirstOf(LeftItem(), "promotion/left", source="operation.left")
    digest = TextOrNull(help_text="Null until it is ready.")


class Accepting(Reply):
    size = IntegerField(help_text="How many resources its plan has.")
    checked = IntegerField(help_text="How many of them are planned.")
    taken = IntegerField(help_text="How many of them are adoptions, or skipped, by now.")


class BatchSummary(Reply):
    id = UUIDField()
    name = CharField(help_text="Its source, in words.")
    state = CharField(help_text=f"One of: {', '.join(BatchState.values)}.")
    diagnosis = Diagnosis(allow_null=True)
    accepting = Accepting(source="plan", allow_null=True, help_text="Null once it is accepted.")
    refusal = Problem(many=True, source="errors", help_text="Why it was not accepted, or not in full.")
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
    skipped = FirstOf(Skipped(), "skipped")
    approval = SerializerMethodField()
    last_action = SerializerMethodField()

    def get_fields(self) -> dict[str, Any]:
        """The action is read first, so that once it has finished, the counts are its outcome."""
        fields = super().get_fields()
        return {"last_action": fields.pop("last_action"), **fields}

    @extend_schema_field(Approval(allow_null=True))
    def get_approval(self, batch: Batch) -> dict[str, str] | None:
        return {"digest": awaited.digest} if (awaited := BatchApproval.of(batch)) else None

    @extend_schema_field(BatchAction(allow_null=True))
    def get_last_action(self, batch: Batch) -> Any:
        operation = batch.last_action
        return operation and BatchAction(operation).data


class StartedBatch(BatchSerializer, WithRelatives):
    """The lists of what belongs with its resources are empty for a large batch."""
