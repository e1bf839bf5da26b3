from http import HTTPStatus
from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.fields import BooleanField, CharField, DateTimeField, ListField
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.adoptions.downloads import download_cluster
from adoptui.api.bodies import OPTIONAL, Body, Switch, Text
from adoptui.api.exports import AnyAccept, as_response, export_schema
from adoptui.api.shapes import Reply, TextOrNull, mechanism, texts
from adoptui.api.views import ByName
from adoptui.clusters.models import Cluster
from adoptui.clusters.services import add_cluster, check_cluster, update_cluster


class ClusterChange(Body):
    context = Text(**OPTIONAL, help_text="A kubeconfig context on the server. Empty for its current one.")  # type: ignore[assignment]
    ack_gates_confirmed = Switch(
        **OPTIONAL, help_text="States that ACK's adoption and read-only gates are on, where they are hidden."
    )
    adoption_needs_approval = Switch(**OPTIONAL, help_text="A second person must approve each adoption.")
    promotion_needs_approval = Switch(**OPTIONAL, help_text="A second person must approve each promotion.")


class NewCluster(ClusterChange):
    name = Text()


class ClusterSerializer(Reply):
    name = CharField()
    context = CharField()  # type: ignore[assignment]
    ack_gates_confirmed = BooleanField()
    adoption_needs_approval = BooleanField()
    promotion_needs_approval = BooleanField()
    mechanisms = ListField(child=mechanism())
    server = CharField()
    version = CharField()
    namespaces = texts(help_text="Empty if adoptui may not list them.")
    checked_at = DateTimeField(allow_null=True)
    error = TextOrNull(help_text="Why the last check or watch failed.")
    reachable = BooleanField(help_text="False while it does not answer, or refuses adoptui's credentials.")
    answered_at = DateTimeField(
        allow_null=True, help_text="While it is unreachable, its adoptions' states are as old as this."
    )
    created_at = DateTimeField()


class Clusters(ByName):
    """The Kubernetes clusters that resources are adopted into."""

    queryset = Cluster.objects.all()
    serializer_class = ClusterSerializer

    @extend_schema(request=NewCluster, responses={201: ClusterSerializer})
    def create(self, request: Request) -> Response:
        """Connect, see which CRDs are installed, and register the cluster."""
        return self.reply(add_cluster(actor=self.actor, **NewCluster.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=ClusterChange)
    def partial_update(self, request: Request, name: str) -> Response:
        """Change the context or the need for approval, or confirm ACK's feature gates."""
        cluster = self.get_object()
        update_cluster(actor=self.actor, cluster=cluster, **ClusterChange.read(request))
        return self.reply(cluster)

    @extend_schema(request=None)
    @action(methods=["post"], detail=True)
    def check(self, request: Request, name: str) -> Response:
        """Look again at what the cluster has. A failure to connect is in `error`."""
        cluster = self.get_object()
        check_cluster(cluster)
        return self.reply(cluster)

    @export_schema
    @action(detail=True, content_negotiation_class=AnyAccept)
    def export(self, request: Any, name: str) -> HttpResponse:
        """Everything that Git should hold for this cluster now."""
        return as_response(download_cluster(self.get_object(), request.query_params, request.user))
