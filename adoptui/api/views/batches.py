from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions.evidence.report import as_html, report_on
from adoptui.api.errors import not_found
from adoptui.api.serializers import batches as replies
from adoptui.api.serializers.adoptions import DeliveryChange
from adoptui.api.serializers.batch_request import NewBatch, batch_request
from adoptui.api.serializers.evidence import BatchEvidence
from adoptui.api.serializers.plans import BatchPreview, PlanSummary, Skipped, WithRelatives
from adoptui.api.serializers.promotion import Confirmation, Decision, Rejection
from adoptui.api.serializers.repositories import MarkedPlain, PlainNames
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.adoptions import DESTINATION
from adoptui.api.views.base import ById
from adoptui.api.views.evidence import FORMAT, either_format, wants_html
from adoptui.api.views.exports import AnyAccept, export_schema
from adoptui.api.views.plans import paged_list, preview_of
from adoptui.batches import actions, downloads, promotion
from adoptui.batches.filters import BatchFilter
from adoptui.batches.models import Batch, Operation, OperationItem
from adoptui.batches.promotion import BatchPromotionPlan
from adoptui.batches.selection import select
from adoptui.batches.services import BatchPlan, plan_batch, start_batch
from adoptui.core.problems import Refused

SOURCES: dict[str, dict[str, object]] = {
    "By id": {"resources": [1, 2]},
    "By filter": {"filter": {"type": "s3.Bucket", "tag": ["env=prod"]}},
}
EXAMPLES = [OpenApiExample(name, source | DESTINATION, request_only=True) for name, source in SOURCES.items()]
ACCEPTED = {202: replies.BatchSerializer}

accepted_action = extend_schema(request=None, responses=ACCEPTED)


class Batches(ById):
    """Batches, newest first."""

    queryset = Batch.objects.select_related("cluster").defer("cluster__crds", "cluster__namespaces")
    filterset_class = BatchFilter
    write_role = Role.OPERATOR

    def get_serializer_class(self) -> Any:
        return replies.BatchSummary if self.action == "list" else replies.BatchSerializer

    @extend_schema(request=NewBatch, responses={200: BatchPreview, 202: PlanSummary}, examples=EXAMPLES)
    @action(methods=["post"], detail=False)
    def preview(self, request: Request) -> Response:
        """What would be created, skipped and offered. A refusal is a 200 with `errors`, a large plan 202."""
        try:
            plan = self._plan(NewBatch.read(request))
        except Refused as refusal:
            plan = BatchPlan(errors=refusal.errors, ready_at=timezone.now(), expires_at=timezone.now())
        return preview_of(plan, BatchPreview)

    @extend_schema(request=NewBatch, responses={202: replies.StartedBatch}, examples=EXAMPLES)
    def create(self, request: Request) -> Response:
        """Plan as the preview does, and queue what can be adopted. For a large batch, jobs do both."""
        stated = NewBatch.read(request)
        plan = self._plan(stated)
        offered = WithRelatives(BatchPlan() if plan.is_large else plan).data
        batch = start_batch(plan, digest=stated.get("digest", ""))
        return Response({**self.get_serializer(batch).data, **offered}, HTTPStatus.ACCEPTED)

    @extend_schema(request=DeliveryChange, responses={200: replies.BatchSerializer, **ACCEPTED, 409: Errors})
    def partial_update(self, request: Request, **path: str) -> Response:
        """Switch the delivery of every adoption that has not ended. For a large batch, the answer is 202."""
        batch = self.get_object()
        goes_on = actions.switch(batch_id=batch.pk, actor=self.actor, **DeliveryChange.read(request))
        return self.reply(self.get_object(), HTTPStatus.ACCEPTED if goes_on else HTTPStatus.OK)

    @paged_list(Skipped)
    def skipped(self) -> QuerySet[Any]:
        """What it skipped, and why."""
        batch: Batch = self.get_object()
        return batch.skipped.all()

    @paged_list(replies.LeftItem)
    def left(self) -> QuerySet[Any]:
        """The adoptions that its last action left as they were, and why."""
        batch: Batch = self.get_object()
        return operation.left if (operation := batch.last_action) else OperationItem.objects.none()

    @accepted_action
    @action(methods=["post"], detail=True)
    def cancel(self, request: Request, **path: str) -> Response:
        """Withdraw every pending promotion, and every adoption whose custom resource has not been sent."""
        return self._carry_out(actions.cancel)

    @accepted_action
    @action(methods=["post"], detail=True)
    def retry(self, request: Request, **path: str) -> Response:
        """Queue the failed and degraded adoptions again."""
        return self._carry_out(actions.retry)

    @accepted_action
    @action(methods=["post"], detail=True)
    def release(self, request: Request, **path: str) -> Response:
        """Remove every custom resource, and leave the AWS resources as they are."""
        return self._carry_out(actions.release)

    @extend_schema(request=None, responses={**ACCEPTED, 409: Errors})
    @action(methods=["post"], detail=True)
    def resume(self, request: Request, **path: str) -> Response:
        """Let a paused batch go on."""
        return self._carry_out(actions.resume)

    @extend_schema(request=Decision, responses=ACCEPTED)
    @action(methods=["post"], detail=True)
    def approve(self, request: Request, **path: str) -> Response:
        """Let somebody else's adoptions and promotions go ahead."""
        return self._carry_out(actions.approve, **Decision.read(request))

    @extend_schema(request=Rejection, responses=ACCEPTED)
    @action(methods=["post"], detail=True)
    def reject(self, request: Request, **path: str) -> Response:
        """Turn down all that awaits approval."""
        return self._carry_out(actions.reject, **Rejection.read(request))

    @extend_schema(responses=replies.BatchPromotionPlan)
    @action(detail=True)
    def promotion(self, request: Request, **path: str) -> Response:
        """The latest promotion plan, or as much of it as is made."""
        return Response(replies.BatchPromotionPlan(self._promotion_plan()).data)

    @paged_list(replies.PromotableItem, "promotion/items")
    def promotion_items(self) -> QuerySet[Any]:
        """What the latest promotion plan would promote."""
        return self._promotion_plan().items

    @paged_list(replies.LeftItem, "promotion/left")
    def promotion_left(self) -> QuerySet[Any]:
        """What the latest promotion plan refuses, and why."""
        return self._promotion_plan().operation.left

    @extend_schema(request=None, responses={202: replies.BatchPromotionPlan, 409: Errors})
    @promotion.mapping.post
    def plan_promotion(self, request: Request, **path: str) -> Response:
        """Have a plan made in the background, by a fresh read of AWS for each adoption."""
        operation = promotion.plan(batch_id=self.get_object().pk, actor=self.actor)
        return Response(replies.BatchPromotionPlan(BatchPromotionPlan(operation)).data, HTTPStatus.ACCEPTED)

    @extend_schema(request=Confirmation, responses=ACCEPTED)
    @action(methods=["post"], detail=True)
    def promote(self, request: Request, **path: str) -> Response:
        """Promote each adoption whose plan is still the one you read."""
        return self._carry_out(promotion.promote, **Confirmation.read(request))

    @accepted_action
    @action(methods=["post"], detail=True)
    def demote(self, request: Request, **path: str) -> Response:
        """Make every managed custom resource observe-only again, and withdraw every pending promotion."""
        return self._carry_out(actions.demote)

    @extend_schema(request=PlainNames, responses={200: MarkedPlain, **ACCEPTED, 409: Errors})
    @action(methods=["post"], detail=True)
    def plain(self, request: Request, **path: str) -> Response:
        """Say that values of these names are no secrets, in every adoption that has not ended."""
        changed = actions.mark_plain(
            batch_id=self.get_object().pk, actor=self.actor, **PlainNames.read(request)
        )
        if isinstance(changed, Operation):
            return self.reply(self.get_object(), HTTPStatus.ACCEPTED)
        return Response({"adoptions": changed})

    @export_schema
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Any, **path: str) -> StreamingHttpResponse:
        """What Git should hold for this batch now."""
        return downloads.manifests(self.get_object(), request.query_params, request.user)

    @extend_schema(responses={(200, "text/plain"): OpenApiTypes.STR, 409: Errors})
    @action(detail=True, content_negotiation_class=AnyAccept)
    def removed(self, request: Request, **path: str) -> StreamingHttpResponse:
        """The Terraform `removed` blocks that let go of what is adopted, without destroying it."""
        return downloads.terraform_removals(self.get_object())

    @extend_schema(parameters=[FORMAT], responses=either_format(BatchEvidence))
    @action(detail=True, content_negotiation_class=AnyAccept)
    def evidence(self, request: Request, **path: str) -> HttpResponse:
        """What its handovers did to AWS, by adoptui's own reads before and after each."""
        batch, is_html = self.get_object(), wants_html(request)
        report = report_on(batch.adoptions, about_to_be=batch.about_to_be_promoted)
        if is_html:
            return as_html(report, f"batch-{batch.pk.hex[:8]}", batch=batch)
        return Response(BatchEvidence(report).data)

    def _plan(self, stated: dict[str, Any]) -> BatchPlan:
        defaults_too = stated.get("include_aws_owned", False)
        chosen = select(stated.get("resources"), stated.get("filter"), include_aws_owned=defaults_too)
        return plan_batch(chosen, batch_request(stated), actor=self.actor)

    def _promotion_plan(self) -> BatchPromotionPlan:
        if (plan := BatchPromotionPlan.latest(self.get_object())) is None:
            raise not_found("This batch has no promotion plan yet. POST to its promotion/ to have one made.")
        return plan

    def _carry_out(self, service: Callable[..., object], **stated: Any) -> Response:
        service(batch_id=self.get_object().pk, actor=self.actor, **stated)
        return self.reply(self.get_object(), HTTPStatus.ACCEPTED)
