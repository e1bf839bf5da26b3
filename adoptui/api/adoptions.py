from collections.abc import Callable
from http import HTTPStatus

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.fields import (
    CharField,
    ChoiceField,
    DateTimeField,
    DictField,
    IntegerField,
    ListField,
    UUIDField,
)
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions import actions, preflight
from adoptui.adoptions.filters import AdoptionFilter
from adoptui.adoptions.models import Adoption, Mode, State
from adoptui.adoptions.submit import submit
from adoptui.adoptions.transitions import with_relations
from adoptui.api.adoption_request import NewAdoption, adoption_request
from adoptui.api.errors import as_dicts
from adoptui.api.shapes import Problem, Reply, TextOrNull, mechanism, text_map
from adoptui.api.views import ById
from adoptui.problems import Refused

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Sent again with the same request, it answers with the adoption that it made before.",
)
DESTINATION = {"cluster": "main", "namespace": "default"}
SOURCES: dict[str, dict[str, object]] = {
    "From the inventory": {"resource": 1},
    "By name": {
        "account": "shop",
        "type": "ecs.Service",
        "identifier": "web",
        "additional_keys": {"cluster": "prod"},
    },
}
EXAMPLES = [OpenApiExample(name, source | DESTINATION, request_only=True) for name, source in SOURCES.items()]


class Diagnosis(Reply):
    code = CharField()
    message = CharField()
    fix = CharField()


class AdoptionSerializer(Reply):
    id = UUIDField()
    state = ChoiceField(State.choices)
    mode = ChoiceField(Mode.choices)
    pending_action = TextOrNull()
    diagnosis = Diagnosis(allow_null=True)
    warnings = Problem(many=True)
    resource = IntegerField(source="resource_id")
    type = CharField(source="resource.type")
    arn = CharField(source="resource.arn")
    cluster = CharField()
    mechanism = mechanism()
    scope = CharField()
    namespace = CharField(help_text="Empty for a cluster-scoped kind.")
    name = CharField()
    manifest = DictField()
    conditions = ListField(child=text_map())
    requested_by = CharField()
    created_at = DateTimeField()
    state_since = DateTimeField()
    applied_at = DateTimeField(allow_null=True)
    adopted_at = DateTimeField(allow_null=True)


class Preview(Reply):
    manifest = DictField(allow_null=True)
    errors = Problem(many=True)  # type: ignore[assignment]
    warnings = Problem(many=True)


accepted_action = extend_schema(request=None, responses={202: AdoptionSerializer})


class Adoptions(ById):
    """Adoptions, newest first."""

    queryset = (
        with_relations().defer("cluster__crds", "cluster__namespaces").prefetch_related("custom_resources")
    )
    serializer_class = AdoptionSerializer
    filterset_class = AdoptionFilter
    write_role = Role.OPERATOR

    @extend_schema(request=NewAdoption, responses=Preview, examples=EXAMPLES)
    @action(methods=["post"], detail=False)
    def preview(self, request: Request) -> Response:
        """Run every check and show the manifest. Nothing is written, and a refusal is a 200 with `errors`."""
        try:
            plan = preflight.preview(adoption_request(request))
        except Refused as refusal:
            plan = preflight.Plan(refusal.errors, refusal.warnings)
        return Response(
            {"manifest": plan.manifest, "errors": as_dicts(plan.errors), "warnings": as_dicts(plan.warnings)}
        )

    @extend_schema(
        request=NewAdoption,
        parameters=[IDEMPOTENCY_KEY],
        responses={202: AdoptionSerializer},
        examples=EXAMPLES,
    )
    def create(self, request: Request) -> Response:
        """Run the preview's checks, and queue the adoption."""
        key = request.headers.get(IDEMPOTENCY_KEY.name, "")
        adoption = submit(request=adoption_request(request), actor=self.actor, idempotency_key=key)
        return self.reply(adoption, HTTPStatus.ACCEPTED)

    @accepted_action
    @action(methods=["post"], detail=True)
    def retry(self, request: Request, **path: str) -> Response:
        """Create the custom resource of a failed or degraded adoption afresh."""
        return self._carry_out(actions.retry)

    @accepted_action
    @action(methods=["post"], detail=True)
    def cancel(self, request: Request, **path: str) -> Response:
        """Withdraw an adoption whose custom resource has not been sent to the cluster."""
        return self._carry_out(actions.cancel)

    @accepted_action
    @action(methods=["post"], detail=True)
    def release(self, request: Request, **path: str) -> Response:
        """Remove the custom resource, and leave the AWS resource as it is."""
        return self._carry_out(actions.release)

    def _carry_out(self, service: Callable[..., Adoption]) -> Response:
        return self.reply(service(adoption_id=self.get_object().pk, actor=self.actor), HTTPStatus.ACCEPTED)
