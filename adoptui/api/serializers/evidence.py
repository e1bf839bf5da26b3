"""What a handover did to AWS, for one adoption and for a batch."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    SerializerMethodField,
    UUIDField,
)

from adoptui.adoptions.evidence.report import Report
from adoptui.adoptions.models import Verdict
from adoptui.api.serializers.configuration import Difference, Unread
from adoptui.api.serializers.responses import Reply, TextOrNull, texts


class Judged(Reply):
    verdict = ChoiceField(Verdict.choices)
    compared = IntegerField(help_text="The fields that were read both before and after.")


class AdoptionEvidence(Judged):
    adoption = UUIDField(source="adoption.pk")
    type = CharField(source="adoption.resource.type")
    name = CharField(source="adoption.resource.name")
    arn = CharField(source="adoption.resource.arn")
    explanation = CharField()
    expected = Difference(many=True, help_text="The controller's tags.")
    unexpected = Difference(many=True, help_text="With any, the verdict is `changed`.")
    by_other_writers = Difference(many=True, help_text="In fields left to others, such as an autoscaler.")
    unread = Unread(many=True, help_text="With any, the verdict cannot be `unchanged`.")
    never_returned = texts(help_text="Fields of the custom resource that no read of AWS can cover.")
    requested_by = TextOrNull()
    approved_by = TextOrNull()
    read_before_at = DateTimeField(allow_null=True)
    handed_over_at = DateTimeField(allow_null=True)
    concluded_at = DateTimeField(allow_null=True)
    way_back = CharField()


class BatchDifference(Difference):
    adoption = UUIDField()


class BatchUnread(Unread):
    adoption = UUIDField()


@extend_schema_field(BatchDifference(many=True))
class Differences(SerializerMethodField):
    """Those of every handover, under the field's own name."""

    def to_representation(self, report: Report) -> Any:
        return BatchDifference(report.rows(str(self.field_name)), many=True).data


class BatchEvidence(Judged):
    """Its `verdict` is the gravest of its adoptions', and `pending` while none has been promoted."""

    expected = Differences()
    unexpected = Differences()
    by_other_writers = Differences()
    unread = SerializerMethodField()
    counts = DictField(child=IntegerField(), help_text="Of its `adoptions`, for every verdict.")
    not_promoted = IntegerField(help_text="Its other adoptions, which do not count.")
    adoptions = AdoptionEvidence(many=True, source="handovers", help_text="The gravest first.")

    @extend_schema_field(BatchUnread(many=True))
    def get_unread(self, report: Report) -> Any:
        return BatchUnread(report.rows("unread"), many=True).data
