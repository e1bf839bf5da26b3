from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access.models import Role
from adoptui.api.errors import ApiError
from adoptui.api.serializers.responses import Errors
from adoptui.api.serializers.rules import NewRule, RuleChange, RuleMatch, RuleSerializer
from adoptui.api.views.adoptions import DESTINATION
from adoptui.api.views.base import ById
from adoptui.rules import services
from adoptui.rules.models import Rule

EXAMPLE = {"name": "New buckets", "filter": {"type": "s3.Bucket"}, "action": "adopt", **DESTINATION}


class Rules(ById):
    """Saved filters that act on what a scan finds new, by name."""

    queryset = Rule.objects.all()
    serializer_class = RuleSerializer
    write_role = Role.OPERATOR
    lookup_value_regex = r"[^/\x00]+"  # PostgreSQL cannot look for a NUL

    def get_object(self) -> Any:
        """By its id, or else by its name."""
        try:
            return super().get_object()
        except ApiError:
            if named := Rule.objects.filter(name=self.kwargs["id"]).first():
                return named
            raise

    @extend_schema(
        request=NewRule,
        responses={201: RuleSerializer},
        examples=[OpenApiExample("Adopt", EXAMPLE, request_only=True)],
    )
    def create(self, request: Request) -> Response:
        """Add a rule that acts as you. What matches already is not new, and is left alone."""
        return self.reply(services.add_rule(actor=self.actor, **NewRule.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=RuleChange, responses={200: RuleSerializer, 409: Errors})
    def partial_update(self, request: Request, **path: str) -> Response:
        """Change, pause or resume it. Only its author and admins may."""
        rule = self.get_object()
        return self.reply(services.change_rule(actor=self.actor, rule_id=rule.pk, **RuleChange.read(request)))

    def destroy(self, request: Request, **path: str) -> Response:
        """Remove it. Only its author and admins may. What it adopted stays."""
        services.remove_rule(actor=self.actor, rule_id=self.get_object().pk)
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(responses={200: RuleMatch(many=True), 400: Errors})
    @action(detail=True)
    def matches(self, request: Request, **path: str) -> Response:
        """What it has found new, and what it did with each, newest first."""
        page = self.paginate_queryset(self.get_object().triggers)
        return self.get_paginated_response(RuleMatch(page, many=True).data)
