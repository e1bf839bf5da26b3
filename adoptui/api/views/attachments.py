from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.adoptions.models import Attachment
from adoptui.api.serializers.attachments import AttachmentResult, AttachmentSerializer
from adoptui.api.serializers.responses import Errors
from adoptui.api.views.base import ById


class Attachments(ById):
    """The reports of `clusters/NAME/attach/`."""

    queryset = Attachment.objects.select_related("cluster")
    serializer_class = AttachmentSerializer

    @extend_schema(responses={200: AttachmentResult(many=True), 400: Errors})
    @action(detail=True)
    def results(self, request: Request, **path: str) -> Response:
        """What became of each custom resource, the skipped ones first."""
        page = self.paginate_queryset(self.get_object().results.all())
        return self.get_paginated_response(AttachmentResult(page, many=True).data)
