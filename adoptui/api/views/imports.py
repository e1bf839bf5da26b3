from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import GenericViewSet

from adoptui.access.models import Role
from adoptui.api.serializers import batches as replies
from adoptui.api.serializers.batch_request import batch_request
from adoptui.api.serializers.imports import NewImport
from adoptui.api.serializers.plans import DryRun, PlanSummary
from adoptui.api.uploads import UploadParser
from adoptui.api.views.plans import preview_of
from adoptui.audit.actors import Actor
from adoptui.batches.services import plan_batch, refuse_for, start_batch
from adoptui.core import problems
from adoptui.imports.services import match_file, selection_of

# The second is for a large dry run.
STARTED = PolymorphicProxySerializer("BatchOrPlan", [replies.BatchSerializer, PlanSummary], None)


class Imports(GenericViewSet[Any]):
    body = NewImport
    parser_classes = (UploadParser,)
    write_role = Role.OPERATOR

    @extend_schema(request=NewImport, responses={200: DryRun, 202: STARTED})
    def create(self, request: Request) -> Response:
        """Start a batch of the resources that a file lists. A bad row is skipped, with its reason."""
        if name := next((name for name in request.query_params if name in NewImport().fields), None):
            # Ignored, it would turn a dry run into a real one.
            message = f"Send this in the form, as `curl -F {name}=…` does, and not in the query."
            raise problems.Refused(problems.Problem("invalid_value", name, message))
        stated, actor = NewImport.read(request), Actor.of(request)
        matches = match_file(stated["file"], stated.get("account", ""))
        chosen = selection_of(matches, stated["file"].name)
        plan = plan_batch(chosen, batch_request(stated), actor=actor)
        if stated.get("dry_run"):
            refuse_for(plan.errors)
            return preview_of(plan, DryRun)
        batch = start_batch(plan, digest=stated.get("digest", ""))
        return Response(
            replies.BatchSerializer(batch, context={"request": request}).data, HTTPStatus.ACCEPTED
        )
