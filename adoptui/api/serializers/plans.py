"""What is answered about the plan of a new batch."""

from collections import Counter
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    BooleanField,
    CharField,
    DateTimeField,
    DictField,
    IntegerField,
    SerializerMethodField,
    UUIDField,
)

from adoptui.api.serializers.responses import Problem, Reply, TextOrNull, mechanism
from adoptui.batches.models import BatchPlan
from adoptui.core import problems


class RowOrNull(IntegerField):
    def __init__(self) -> None:
        super().__init__(allow_null=True, help_text="Of an imported file.")

    def to_representation(self, value: int) -> Any:
        return value or None


class Skipped(Reply):
    resource = IntegerField(allow_null=True)
    row = RowOrNull()
    type = TextOrNull()
    name = TextOrNull()
    errors = Problem(many=True)  # type: ignore[assignment]


class SkippedInPlan(Skipped):
    resource = IntegerField(source="resource_id", allow_null=True)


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
    resource = IntegerField(source="resource_id")
    type = CharField()
    mechanism = mechanism()
    namespace = CharField(source="destination.namespace")
    name = CharField(source="destination.name")
    manifest = DictField(source="reviewed_manifest")
    warnings = Problem(many=True)


class ImportedRow(Reply):
    row = IntegerField(help_text="As a spreadsheet numbers it; in JSON and YAML, the position from 1.")
    resource = IntegerField(source="resource_id", allow_null=True, help_text="Its id in the inventory.")
    identifier = CharField(source="stated")
    errors = Problem(many=True, help_text="With any, the row is skipped.")  # type: ignore[assignment]
    warnings = Problem(many=True, source="all_warnings")


class Related(Reply):
    resource = IntegerField(source="resource_id")
    type = CharField()
    name = CharField()
    relation = CharField(help_text="It is a `parent`, `child` or `part` of the resource `of`.")
    of = IntegerField()


class OtherUser(Reply):
    resource = IntegerField()
    type = CharField()
    name = CharField()


class Dependency(Reply):
    resource = IntegerField(source="resource_id", allow_null=True, help_text="Null outside the inventory.")
    type = TextOrNull()
    name = CharField(help_text="Outside the inventory, whatever names it.")
    relation = CharField(help_text="It is `used` by the resource `of`, or is its `child` or `part`.")
    of = IntegerField()
    field = TextOrNull(source="setting", help_text="The setting by which one of the two names the other.")
    shared = BooleanField(source="is_shared", help_text="Whether resources outside the plan need it too.")
    shared_count = IntegerField(help_text="How many do.")
    shared_with = OtherUser(many=True, help_text="The first three.")


class StaysBehind(Dependency):
    reason = Problem(source="stays")
    can_be_ticked = BooleanField(help_text="By `take_along`, or by taking it out of `leave_out`.")


class WithRelatives(Reply):
    related = Related(many=True, help_text="What belongs with its resources, and is only offered.")
    dependencies = Dependency(many=True, help_text="What `include_dependencies` added.")
    stays_behind = StaysBehind(many=True, help_text="What it found, and did not add.")


class PlanSummary(WithWarnings):
    id = UUIDField(help_text="Its lists are under plans/ID/.")
    ready = BooleanField(source="is_ready")
    counts = SerializerMethodField(help_text="Of resources: `items`, `skipped`, and `pending` for unchecked.")
    errors = Problem(many=True, help_text="With any, the batch cannot start.")  # type: ignore[assignment]
    digest = TextOrNull(help_text="Null until it is ready.")
    expires_at = DateTimeField()

    def get_counts(self, plan: BatchPlan) -> dict[str, int]:
        return {"items": plan.item_count, "skipped": plan.skipped_count, "pending": plan.size - plan.checked}


class BatchPreview(PlanSummary, WithRelatives):
    items = PlannedItem(many=True)
    skipped = SkippedInPlan(many=True)


class DryRun(PlanSummary, WithRelatives):
    rows = ImportedRow(many=True)
