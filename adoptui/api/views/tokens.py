from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.access import own_tokens
from adoptui.access.models import ApiToken, Role
from adoptui.access.services import revoke_token
from adoptui.api.serializers.tokens import IssuedTokenSerializer, NewToken, TokenSerializer
from adoptui.api.views.base import ById


class Tokens(ById):
    """Your own API tokens."""

    queryset = ApiToken.objects.order_by("-id")
    serializer_class = TokenSerializer
    write_role = Role.VIEWER

    def get_queryset(self) -> QuerySet[ApiToken]:
        return super().get_queryset().filter(user=self.request.user.pk)

    @extend_schema(request=NewToken, responses={201: IssuedTokenSerializer})
    def create(self, request: Any) -> Response:
        """Make a token with your role. It ends no later than the token that asks for it."""
        not_after = request.auth and request.auth.expires_at
        token, secret = own_tokens.issue(
            actor=self.actor, user=request.user, not_after=not_after, **NewToken.read(request)
        )
        body = {**TokenSerializer(token).data, "token": secret}
        return Response(body, HTTPStatus.CREATED, headers={"Cache-Control": "no-store"})

    def destroy(self, request: Request, **path: str) -> Response:
        """Revoke it."""
        revoke_token(actor=self.actor, token=self.get_object())
        return Response(status=HTTPStatus.NO_CONTENT)
