"""Boards, progress, and the states that are followed in S3."""

from datetime import date
from http import HTTPStatus
from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from adoptui.access.models import Role
from adoptui.api.errors import not_found
from adoptui.api.paging import OnePage
from adoptui.api.serializers import stacks as replies
from adoptui.api.serializers.requests import UNSTORABLE
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById, Lookup
from adoptui.batches.models import Batch
from adoptui.core.problems import Problem, Refused
from adoptui.owners.models import Stack, TerraformState
from adoptui.stacks import backends, boards
from adoptui.stacks.models import StateBackend
from adoptui.stacks.progress import progress
from adoptui.stacks.stages import Stage


def _stated(request: Request, name: str) -> str:
    if UNSTORABLE.search(text := request.query_params.get(name, "")):
        raise Refused(Problem("invalid_value", name, "Remove the NUL from the text."))
    return text


class Boards(Lookup):
    filter_backends = ()
    lookup_field = "id"

    def get_board(self) -> boards.Board:
        raise NotImplementedError

    @extend_schema(
        parameters=[OpenApiParameter("stage", enum=Stage.values)],
        responses={200: replies.Address(many=True), 400: Errors},
    )
    @action(detail=True)
    def addresses(self, request: Request, **path: str) -> Response:
        """A row for each address, also for those that were let go."""
        if (stage := _stated(request, "stage")) not in ("", *Stage.values):
            raise Refused(Problem("invalid_value", "stage", f"Use one of: {', '.join(Stage.values)}."))
        page = self.paginate_queryset(self.get_board().at(stage))
        return self.get_paginated_response(replies.Address(page, many=True).data)

    @extend_schema(responses=replies.Board)
    @action(detail=True)
    def board(self, request: Request, **path: str) -> Response:
        """The counts of its addresses by stage, and what to do next."""
        return Response(replies.Board(self.get_board()).data)


class StateBoards(Boards):
    queryset = TerraformState.objects.defer("dependents")

    def get_board(self) -> boards.Board:
        return boards.state_board(self.get_object())


class BatchBoards(Boards):
    queryset = Batch.objects.all()

    def get_board(self) -> boards.Board:
        return boards.batch_board(self.get_object())


class CloudFormationStacks(ListModelMixin, Boards):
    """The names of the CloudFormation stacks. Stacks of one name share a board."""

    queryset = Stack.objects.none()
    serializer_class = replies.StackName
    lookup_field = "name"
    lookup_value_regex = "[A-Za-z0-9_-]+"

    def filter_queryset(self, queryset: Any) -> Any:
        return boards.stack_names()

    def get_board(self) -> boards.Board:
        if board := boards.stack_board(name := self.kwargs["name"]):
            return board
        raise not_found(f'No stack has the name "{name}". Pick one from the list.', "name")


class Progress(GenericViewSet[Any]):
    serializer_class = replies.ProgressDay
    pagination_class = OnePage
    filter_backends = ()

    @extend_schema(
        parameters=[
            OpenApiParameter("account", description="An account's name."),
            OpenApiParameter("stack", description="The name of a stack or of a Terraform state."),
            OpenApiParameter(
                "since", OpenApiTypes.DATE, description="By default, the first day with a resource."
            ),
        ]
    )
    def list(self, request: Request) -> Response:
        """For each day up to today, how much of what can and should be adopted had come how far."""
        account, stack, since = (_stated(request, name) for name in ("account", "stack", "since"))
        try:
            start = date.fromisoformat(since) if since else None
        except ValueError as error:
            raise Refused(Problem("invalid_value", "since", "Give a date, like 2026-01-31.")) from error
        page = self.paginate_queryset(progress(account=account, stack=stack, since=start))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class StateBackends(ById):
    """The Terraform states that are followed in S3."""

    queryset = StateBackend.objects.select_related("account")
    serializer_class = replies.StateBackendSerializer
    body = replies.NewStateBackend

    @property
    def write_role(self) -> Role:
        return Role.OPERATOR if self.action == "check" else Role.ADMIN

    @extend_schema(request=replies.NewStateBackend, responses={201: replies.StateBackendSerializer})
    def create(self, request: Request) -> Response:
        """Read a state from S3 now, and again every five minutes. Admins only."""
        stated = replies.NewStateBackend.read(request)
        return self.reply(backends.follow(actor=self.actor, **stated), HTTPStatus.CREATED)

    def destroy(self, request: Request, **path: str) -> Response:
        """Stop following it. The state stays as it was last read."""
        backends.unfollow(actor=self.actor, backend=self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def check(self, request: Request, **path: str) -> Response:
        """Look for a newer state now. A failure is in `error`."""
        backends.check(actor=self.actor, backend=self.get_object())
        return self.reply(self.get_object())
