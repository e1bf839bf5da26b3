from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework.fields import (
    BooleanField,
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    ListField,
    SerializerMethodField,
    UUIDField,
)

from adoptui.adoptions import approvals
from adoptui.adoptions.models import Adoption, DeliveryName
from adoptui.adoptions.states import Mode, State
from adoptui.api.serializers.promotion import Approval
from adoptui.api.serializers.repositories import PullRequestLink
from adoptui.api.serializers.requests import Body, Text
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull, mechanism, text_map
from adoptui.api.views.exports import ShownManifest


class Diagnosis(Reply):
    code = CharField()
    message = CharField()
    fix = CharField()


class AdoptionSerializer(Reply):
    id = UUIDField()
    state = ChoiceField(State.choices)
    mode = ChoiceField(Mode.choices)
    drifted = BooleanField(help_text="Whether `drift/` lists any of its settings.")
    unprotected = BooleanField(
        help_text="Whether deleting its custom resource would delete the AWS resource."
    )
    pending_action = TextOrNull(help_text="`promote`, `demote`, `refresh` or `update`.")
    pending_by = TextOrNull()
    awaits_approval = BooleanField(help_text="The adoption, or its pending promotion.")
    approval = SerializerMethodField()
    delivery = ChoiceField(DeliveryName.choices)
    pull_request = SerializerMethodField(help_text="The latest that held it.")
    diagnosis = Diagnosis(allow_null=True)
    warnings = Problem(many=True)
    batch = UUIDField(source="batch_id", allow_null=True)
    resource = IntegerField(source="resource_id")
    type = CharField(source="resource.type")
    arn = CharField(source="resource.arn")
    cluster = CharField()
    mechanism = mechanism()
    scope = CharField()
    namespace = CharField(help_text="Empty for a cluster-scoped kind.")
    name = CharField()
    manifest = ShownManifest(source="*", help_text="Only operators see one that is filled for a promotion.")
    conditions = ListField(child=text_map())
    requested_by = CharField()
    approved_by = TextOrNull()
    created_at = DateTimeField()
    state_since = DateTimeField()
    applied_at = DateTimeField(allow_null=True)
    adopted_at = DateTimeField(allow_null=True)
    attached_at = DateTimeField(allow_null=True, help_text="Set if its custom resource was there first.")

    @extend_schema_field(Approval(allow_null=True))
    def get_approval(self, adoption: Adoption) -> dict[str, str] | None:
        return {"digest": approvals.digest_of(adoption)} if adoption.awaits_approval else None

    @extend_schema_field(PullRequestLink(allow_null=True))
    def get_pull_request(self, adoption: Adoption) -> dict[str, Any] | None:
        latest = next(iter(adoption.pull_requests.all()), None)
        return PullRequestLink(latest).data if latest else None


class DeliveryChange(Body):
    delivery = Text(help_text="`apply` or `gitops`.")


class Preview(Reply):
    manifest = DictField(allow_null=True)
    errors = Problem(many=True)  # type: ignore[assignment]
    warnings = Problem(many=True)
