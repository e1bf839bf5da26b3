from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import RetrieveModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.errors import ApiError, not_found
from adoptui.api.serializers import plans as replies
from adoptui.api.serializers.responses import Errors, Reply
from adoptui.api.views.base import Lookup
from adoptui.batches.models import BatchPlan
from adoptui.batches.plans.making import kept_for
from adoptui.core.problems import Conflict, Problem


def paged_list(
    reply: type[Reply], path: str = "", *, can_conflict: bool = False
) -> Callable[[Callable[..., Any]], Any]:
    """Makes a route under an item of a method that returns the rows."""

    def route(rows_of: Callable[[Any], QuerySet[Any]]) -> Any:
        def answer(view: Lookup, request: Request, **keys: str) -> Response:
            page = view.paginate_queryset(rows_of(view))
            return view.get_paginated_response(reply(page, many=True).data)

        answer.__name__, answer.__doc__ = rows_of.__name__, rows_of.__doc__
        failures = dict.fromkeys([400, 409] if can_conflict else [400], Errors)
        described = extend_schema(filters=False, responses={200: reply(many=True), **failures})
        return described(action(detail=True, url_path=path or None)(answer))

    return route


def preview_of(plan: BatchPlan, reply: type[Reply]) -> Response:
    """The whole of a small plan, and what to poll for a large one."""
    if not plan.is_large:
        return Response(reply(plan).data)
    location = {"Location": reverse("api:plan-detail", args=[plan.pk])}
    return Response(replies.PlanSummary(plan).data, HTTPStatus.ACCEPTED, headers=location)


class Plans(Lookup, RetrieveModelMixin):
    """The plan that your preview or dry run made, or how far it is."""

    queryset = BatchPlan.objects.none()
    lookup_field = "id"
    serializer_class = replies.PlanSummary

    def get_queryset(self) -> QuerySet[BatchPlan]:
        return super().get_queryset() if getattr(self, "swagger_fake_view", False) else kept_for(self.actor)

    def get_object(self) -> Any:
        try:
            return super().get_object()
        except ApiError as error:
            message = "You have no such plan, or it is no longer kept. Ask for the preview again."
            raise not_found(message, "id") from error

    @paged_list(replies.PlannedItem, can_conflict=True)
    def items(self) -> QuerySet[Any]:
        """What would be created."""
        return self._ready().items

    @paged_list(replies.SkippedInPlan, can_conflict=True)
    def skipped(self) -> QuerySet[Any]:
        """What would be skipped, and why."""
        return self._ready().skipped

    @paged_list(replies.ImportedRow, can_conflict=True)
    def rows(self) -> QuerySet[Any]:
        """Each row of an imported file."""
        return self._ready().rows

    @paged_list(replies.Related, can_conflict=True)
    def related(self) -> QuerySet[Any]:
        """What belongs with its resources, and is only offered."""
        return self._ready().related

    @paged_list(replies.Dependency, can_conflict=True)
    def dependencies(self) -> QuerySet[Any]:
        """What `include_dependencies` added."""
        return self._ready().dependencies

    @paged_list(replies.StaysBehind, "stays-behind", can_conflict=True)
    def stays_behind(self) -> QuerySet[Any]:
        """What `include_dependencies` found, and did not add."""
        return self._ready().stays_behind

    def _ready(self) -> BatchPlan:
        plan: BatchPlan = self.get_object()
        if not plan.is_ready:
            raise Conflict(Problem("wrong_state", "ready", "The plan is not ready. Poll it until it is."))
        return plan
