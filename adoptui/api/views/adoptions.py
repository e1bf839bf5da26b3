from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import Prefetch
from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions import actions, approvals, plain
from adoptui.adoptions.delivery import switching
from adoptui.adoptions.delivery.downloads import download_adoption
from adoptui.adoptions.drift.services import stop_ignoring
from adoptui.adoptions.evidence.report import Report, as_html, handover_of
from adoptui.adoptions.filters import AdoptionFilter
from adoptui.adoptions.models import Adoption, Baseline
from adoptui.adoptions.preflight import plan as preflight
from adoptui.adoptions.promotion import services as promotion
from adoptui.adoptions.promotion.plan import plan_promotion
from adoptui.adoptions.queries import with_relations
from adoptui.adoptions.submit import submit
from adoptui.api.errors import as_dicts
from adoptui.api.serializers.adoption_request import NewAdoption, adoption_request
from adoptui.api.serializers.adoptions import AdoptionSerializer, DeliveryChange, Preview
from adoptui.api.serializers.drift import Ignored, IgnoredField
from adoptui.api.serializers.evidence import AdoptionEvidence
from adoptui.api.serializers.promotion import Confirmation, Decision, PromotionPlan, Rejection
from adoptui.api.serializers.repositories import PlainNames, Redactions
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById
from adoptui.api.views.evidence import FORMAT, either_format, wants_html
from adoptui.api.views.exports import AnyAccept, export_schema
from adoptui.core.problems import Refused
from adoptui.repositories.models import opened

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


accepted_action = extend_schema(request=None, responses={202: AdoptionSerializer})


class Adoptions(ById):
    """Adoptions, newest first."""

    queryset = (
        with_relations()
        .defer("cluster__crds", "cluster__namespaces")
        .prefetch_related("custom_resources", Prefetch("pull_requests", opened()))
    )
    serializer_class = AdoptionSerializer
    filterset_class = AdoptionFilter
    write_role = Role.OPERATOR

    @extend_schema(request=NewAdoption, responses=Preview, examples=EXAMPLES)
    @action(methods=["post"], detail=False)
    def preview(self, request: Request) -> Response:
        """Run every check and show the manifest. Nothing is written, and a refusal is a 200 with `errors`."""
        try:
            plan = preflight.preview(adoption_request(request), actor=self.actor)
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

    @extend_schema(request=DeliveryChange, responses={200: AdoptionSerializer, 409: Errors})
    def partial_update(self, request: Request, **path: str) -> Response:
        """Switch who writes the custom resource: adoptui, or Git."""
        adoption_id = self.get_object().pk
        switching.switch(adoption_id=adoption_id, actor=self.actor, **DeliveryChange.read(request))
        return self.reply(self.get_object())

    @accepted_action
    @action(methods=["post"], detail=True)
    def retry(self, request: Request, **path: str) -> Response:
        """Create the custom resource of a failed or degraded adoption again."""
        return self._carry_out(actions.retry)

    @accepted_action
    @action(methods=["post"], detail=True)
    def cancel(self, request: Request, **path: str) -> Response:
        """Withdraw a pending promotion, or an adoption whose custom resource has not been sent."""
        return self._carry_out(actions.cancel)

    @accepted_action
    @action(methods=["post"], detail=True)
    def release(self, request: Request, **path: str) -> Response:
        """Remove the custom resource, and leave the AWS resource as it is."""
        return self._carry_out(actions.release)

    @accepted_action
    @action(methods=["post"], detail=True)
    def detach(self, request: Request, **path: str) -> Response:
        """End an adoption that was attached, and leave its custom resource as it is."""
        return self._carry_out(actions.detach)

    @extend_schema(request=Decision, responses={202: AdoptionSerializer})
    @action(methods=["post"], detail=True)
    def approve(self, request: Request, **path: str) -> Response:
        """Let somebody else's adoption or promotion go ahead."""
        return self._carry_out(approvals.approve, **Decision.read(request))

    @extend_schema(request=Rejection, responses={202: AdoptionSerializer})
    @action(methods=["post"], detail=True)
    def reject(self, request: Request, **path: str) -> Response:
        """Turn down an adoption or promotion that awaits approval."""
        return self._carry_out(approvals.reject, **Rejection.read(request))

    @extend_schema(responses=PromotionPlan)
    @action(detail=True)
    def promotion(self, request: Request, **path: str) -> Response:
        """What letting the controller manage it would mean, by a fresh read of AWS. Nothing is written."""
        return Response(PromotionPlan(plan_promotion(self.get_object())).data)

    @extend_schema(request=Confirmation, responses={202: AdoptionSerializer})
    @action(methods=["post"], detail=True)
    def promote(self, request: Request, **path: str) -> Response:
        """Let the controller manage the resource, provided that the plan is still the one you read."""
        return self._carry_out(promotion.promote, **Confirmation.read(request))

    @accepted_action
    @action(methods=["post"], detail=True)
    def demote(self, request: Request, **path: str) -> Response:
        """Make the custom resource observe-only again, or withdraw its pending promotion."""
        return self._carry_out(promotion.demote)

    @accepted_action
    @action(methods=["post"], detail=True)
    def refresh(self, request: Request, **path: str) -> Response:
        """Have ACK fill an observe-only spec again from AWS."""
        return self._carry_out(promotion.refresh)

    @export_schema
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Any, **path: str) -> StreamingHttpResponse:
        """What Git should hold for this adoption now."""
        return download_adoption(self.get_object(), request.query_params, request.user)

    @extend_schema(parameters=[FORMAT], responses=either_format(AdoptionEvidence))
    @action(detail=True, content_negotiation_class=AnyAccept)
    def evidence(self, request: Request, **path: str) -> HttpResponse:
        """What its latest handover did to AWS, by adoptui's own reads before and after."""
        adoption = self.get_object()
        if wants_html(request):
            return as_html(Report.of(adoption), adoption.name, adoption=adoption)
        return Response(AdoptionEvidence(handover_of(adoption)).data)

    @extend_schema(responses=Ignored)
    @action(detail=True)
    def ignored(self, request: Request, **path: str) -> Response:
        """The fields whose drift is ignored."""
        baseline = Baseline.objects.filter(adoption=self.get_object())
        return Response({"ignored": baseline.values_list("ignored", flat=True).first() or []})

    @extend_schema(request=IgnoredField, responses={200: Ignored, 409: Errors})
    @action(methods=["post"], detail=True)
    def unignore(self, request: Request, **path: str) -> Response:
        """Report a field's drift again, from the value that it last had."""
        stop_ignoring(adoption_id=self.get_object().pk, actor=self.actor, **IgnoredField.read(request))
        return self.ignored(request)

    @extend_schema(responses={200: Redactions, 409: Errors})
    @action(detail=True)
    def redactions(self, request: Request, **path: str) -> Response:
        """Which values an export leaves out, by the live custom resource."""
        adoption = self.get_object()
        return Response({"redacted": plain.redacted_names(adoption), "plain": adoption.plain})

    @extend_schema(request=PlainNames, responses=AdoptionSerializer)
    @action(methods=["post"], detail=True, url_path="plain")
    def mark_plain(self, request: Request, **path: str) -> Response:
        """Say that these values are no secrets, so that they may go into Git."""
        return self.reply(
            plain.mark(adoption_id=self.get_object().pk, actor=self.actor, **PlainNames.read(request))
        )

    def _carry_out(self, service: Callable[..., Adoption], **stated: Any) -> Response:
        adoption = service(adoption_id=self.get_object().pk, actor=self.actor, **stated)
        return self.reply(adoption, HTTPStatus.ACCEPTED)
