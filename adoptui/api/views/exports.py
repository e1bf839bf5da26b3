"""Manifests as a download, for any set of adoptions."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.fields import DictField
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request

from adoptui.adoptions.delivery.downloads import LAYOUTS
from adoptui.adoptions.delivery.entries import shown_manifest

export_schema = extend_schema(
    parameters=[
        OpenApiParameter(
            "full",
            bool,
            description="Each resource's full desired state, less secret values. For operators.",
        ),
        OpenApiParameter(
            "layout",
            enum=LAYOUTS,
            description="`kustomize` is a zip file, with all that Git should hold for the cluster.",
        ),
    ],
    responses={
        (200, "application/yaml"): {"description": "A stream of manifests, which may be empty."},
        (200, "application/zip"): OpenApiTypes.BINARY,
    },
)


class AnyAccept(DefaultContentNegotiation):
    """The query decides a download's type, so a client may well accept only that."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class ShownManifest(DictField):
    def to_representation(self, value: Any) -> Any:
        request = self.context.get("request")
        return shown_manifest(value, with_state=bool(request and request.user.is_operator))
