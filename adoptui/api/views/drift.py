from collections.abc import Callable
from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions.drift import services
from adoptui.adoptions.drift.filters import DriftFilter, listed_drift
from adoptui.adoptions.queries import load_adoption
from adoptui.api.serializers.adoptions import AdoptionSerializer
from adoptui.api.serializers.drift import DriftSerializer
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById

SETTLED = {202: AdoptionSerializer, 409: Errors}


class Drifts(ById):
    """Settings of adopted resources that are not as their baselines have them, newest first."""

    queryset = listed_drift()
    serializer_class = DriftSerializer
    filterset_class = DriftFilter
    write_role = Role.OPERATOR

    @extend_schema(request=None, responses={**SETTLED, 400: Errors})
    @action(methods=["post"], detail=True)
    def accept(self, request: Request, **path: str) -> Response:
        """Keep the new value. If `will_revert`, the spec is made to follow."""
        return self._settle(services.accept)

    @extend_schema(request=None, responses=SETTLED)
    @action(methods=["post"], detail=True)
    def ignore(self, request: Request, **path: str) -> Response:
        """Stop reporting this field of this adoption. A controller that manages it still reverts it."""
        return self._settle(services.ignore)

    def _settle(self, service: Callable[..., None]) -> Response:
        drift = self.get_object()
        service(drift=drift, actor=self.actor)
        reply = AdoptionSerializer(load_adoption(drift.adoption_id), context=self.get_serializer_context())
        return Response(reply.data, HTTPStatus.ACCEPTED)
