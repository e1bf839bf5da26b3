"""Terraform states, and how current the knowledge of other owners is."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from adoptui.access.models import Role
from adoptui.api.serializers.owners import HCL, hcl
from adoptui.api.serializers.terraform_states import (
    NewState,
    OwnerReading,
    StateReplacement,
    TerraformStateSerializer,
)
from adoptui.api.uploads import UploadParser
from adoptui.api.views.base import ById
from adoptui.api.views.exports import AnyAccept
from adoptui.owners import display
from adoptui.owners.terraform import states
from adoptui.owners.terraform.removed import removed_blocks_of
from adoptui.owners.terraform.uploads import keep_in_memory


class TerraformStates(ById):
    """The uploaded Terraform states. Only addresses and IDs are kept of each."""

    queryset = states.with_matches()
    serializer_class = TerraformStateSerializer
    body = NewState
    parser_classes = (UploadParser,)
    write_role = Role.OPERATOR

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        keep_in_memory(request)
        return super().initialize_request(request, *args, **kwargs)

    @extend_schema(request=NewState, responses={201: TerraformStateSerializer})
    def create(self, request: Request) -> Response:
        """Upload a state. It replaces an earlier one of the same name and lineage."""
        return self.reply(states.upload_state(actor=self.actor, **NewState.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=StateReplacement)
    def update(self, request: Request, **path: str) -> Response:
        """Replace it with any state file."""
        state = self.get_object()
        return self.reply(
            states.upload_state(actor=self.actor, replacing=state, **StateReplacement.read(request))
        )

    def destroy(self, request: Request, **path: str) -> Response:
        """Forget it. Terraform's own copy is not touched."""
        states.remove_state(actor=self.actor, state=self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(responses={(200, HCL): OpenApiTypes.STR})
    @action(detail=True, url_path="removed-blocks", content_negotiation_class=AnyAccept)
    def removed_blocks(self, request: Request, **path: str) -> HttpResponse:
        """The `removed` blocks for all that it holds in the inventory."""
        state = self.get_object()
        return hcl(removed_blocks_of(state))


class OwnerReadings(ListModelMixin, GenericViewSet[Any]):
    """When each cluster's CRs, and each account and region's stacks, were last read."""

    serializer_class = OwnerReading
    filter_backends = ()

    def get_queryset(self) -> Any:
        return display.readings()
