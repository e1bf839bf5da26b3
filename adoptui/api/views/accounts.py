from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.serializers.accounts import (
    AccountChange,
    AccountSerializer,
    NewAccount,
    OrganizationMembers,
    OrganizationRequest,
)
from adoptui.api.views.base import ByName
from adoptui.inventory.accounts import add_account, update_account
from adoptui.inventory.models import Account
from adoptui.inventory.organizations import add_members, preview_members


class Accounts(ByName):
    """The AWS accounts that adoptui reads."""

    queryset = Account.objects.all()
    serializer_class = AccountSerializer

    @extend_schema(request=NewAccount, responses={201: AccountSerializer})
    def create(self, request: Request) -> Response:
        """Check the credentials with STS, and register the account."""
        return self.reply(add_account(actor=self.actor, **NewAccount.read(request)), HTTPStatus.CREATED)

    @extend_schema(request=AccountChange)
    def partial_update(self, request: Request, name: str) -> Response:
        """Change the regions, schedule or credentials, which must still lead to the same AWS account."""
        account = self.get_object()
        update_account(actor=self.actor, account=account, **AccountChange.read(request))
        return self.reply(account)

    @extend_schema(request=OrganizationRequest, responses=OrganizationMembers)
    @action(methods=["post"], detail=True, url_path="organization/preview")
    def preview_organization(self, request: Request, name: str) -> Response:
        """List the members of this account's organization, and try the role in each. Nothing is written."""
        findings = preview_members(source=self.get_object(), **OrganizationRequest.read(request))
        return Response(OrganizationMembers({"members": findings}).data)

    @extend_schema(request=OrganizationRequest, responses=OrganizationMembers)
    @action(methods=["post"], detail=True)
    def organization(self, request: Request, name: str) -> Response:
        """Register the members that are new. One that fails is reported, and stops no other."""
        source = self.get_object()
        findings = add_members(actor=self.actor, source=source, **OrganizationRequest.read(request))
        return Response(OrganizationMembers({"members": findings}).data)
