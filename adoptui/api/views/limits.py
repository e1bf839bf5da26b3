from http import HTTPStatus

from django.contrib.auth.models import Group
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access import limits
from adoptui.access.models import ANYWHERE, Limit
from adoptui.api.serializers.limits import GroupChange, GroupSerializer, LimitSerializer, NewGroup, NewLimit
from adoptui.api.views.base import ById, ByName
from adoptui.clusters.models import Cluster


class Limits(ById):
    """The places where users and groups may act. A user with none may act nowhere."""

    queryset = Limit.objects.select_related("user", "group")
    serializer_class = LimitSerializer

    @extend_schema(request=NewLimit, responses={201: LimitSerializer})
    def create(self, request: Request) -> Response:
        """Add a place to those of a user or a group. It ends their right to act anywhere."""
        stated = NewLimit.read(request)
        stated["cluster"] = None if stated["cluster"] == ANYWHERE else Cluster.named(stated["cluster"])
        return self.reply(limits.add_limit(actor=self.actor, **stated), HTTPStatus.CREATED)

    def destroy(self, request: Request, **path: str) -> Response:
        """Remove a place. A user who is left with none may act nowhere."""
        limits.remove_limit(actor=self.actor, limit=self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)


class Groups(ByName):
    """Sets of users that share limits."""

    queryset = Group.objects.order_by("name").prefetch_related("user_set")
    serializer_class = GroupSerializer

    @extend_schema(request=NewGroup, responses={201: GroupSerializer})
    def create(self, request: Request) -> Response:
        """Add a group."""
        return self.reply(limits.add_group(actor=self.actor, **NewGroup.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=GroupChange)
    def partial_update(self, request: Request, name: str) -> Response:
        """Replace its members."""
        limits.set_members(actor=self.actor, group=self.get_object(), **GroupChange.read(request))
        return self.reply(self.get_object())

    def destroy(self, request: Request, name: str) -> Response:
        """Remove it. Refused while it has limits."""
        limits.remove_group(actor=self.actor, group=self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)
