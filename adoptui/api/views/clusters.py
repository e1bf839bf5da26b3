from http import HTTPStatus
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.adoptions.attach.services import attach
from adoptui.adoptions.delivery.downloads import checkout_files, download_cluster
from adoptui.api.serializers.attachments import AttachmentSerializer, NewAttachment
from adoptui.api.serializers.clusters import ClusterChange, ClusterSerializer, NewCluster
from adoptui.api.serializers.repositories import Files
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ByName
from adoptui.api.views.exports import AnyAccept, export_schema
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import add_cluster, check_cluster
from adoptui.repositories.services import configure_cluster


class Clusters(ByName):
    """The Kubernetes clusters that resources are adopted into."""

    queryset = Cluster.objects.select_related("folder__repository")
    serializer_class = ClusterSerializer
    write_role = Role.ADMIN

    @extend_schema(request=NewCluster, responses={201: ClusterSerializer})
    def create(self, request: Request) -> Response:
        """Connect, see which CRDs are installed, and register the cluster."""
        return self.reply(add_cluster(actor=self.actor, **NewCluster.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=ClusterChange)
    def partial_update(self, request: Request, name: str) -> Response:
        """Change the context, the repository or the need for approval, or confirm ACK's feature gates."""
        cluster = self.get_object()
        configure_cluster(actor=self.actor, cluster=cluster, **ClusterChange.read(request))
        return self.reply(cluster)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def check(self, request: Request, name: str) -> Response:
        """Look again at what the cluster has. A failure to connect is in `error`."""
        cluster = self.get_object()
        check_cluster(cluster)
        return self.reply(cluster)

    @extend_schema(request=NewAttachment, responses={202: AttachmentSerializer, 409: Errors})
    @action(methods=["post"], detail=True, write_role=Role.OPERATOR)
    def attach(self, request: Request, name: str) -> Response:
        """Turn the custom resources that it already has into adoptions. Only adoptui's label is written."""
        attachment = attach(cluster=self.get_object(), actor=self.actor, **NewAttachment.read(request))
        return Response(AttachmentSerializer(attachment).data, HTTPStatus.ACCEPTED)

    @export_schema
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Any, name: str) -> StreamingHttpResponse:
        """Everything that Git should hold for this cluster now."""
        return download_cluster(self.get_object(), request.query_params, request.user)

    @extend_schema(responses={200: Files, 403: Errors, 409: Errors})
    @action(detail=True)
    def files(self, request: Any, name: str) -> StreamingHttpResponse:
        """The same, with what `adoptui pull` needs to merge it into a checkout."""
        return checkout_files(self.get_object(), request.user)
