from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField, DateTimeField, SerializerMethodField
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.bodies import OPTIONAL, Body, Text, TextList
from adoptui.api.shapes import Reply, texts
from adoptui.api.views import ByName
from adoptui.inventory.accounts import add_account, update_account
from adoptui.inventory.models import Account


class AccountChange(Body):
    regions = TextList(**OPTIONAL)
    profile = Text(**OPTIONAL, help_text="A profile on the server. Empty for its default credentials.")
    role_arn = Text(**OPTIONAL, help_text="A role to assume with those credentials.")
    external_id = Text(**OPTIONAL, help_text="For assuming the role. It is never sent back.")


class NewAccount(AccountChange):
    name = Text()
    regions = TextList()


class AccountSerializer(Reply):
    name = CharField()
    account_id = CharField(help_text="As STS reports it.")
    partition = CharField()
    regions = texts()
    profile = CharField()
    role_arn = CharField()
    has_external_id = SerializerMethodField()
    created_at = DateTimeField()

    def get_has_external_id(self, account: Account) -> bool:
        return bool(account.external_id)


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
        """Change the regions or credentials. They must still lead to the same AWS account."""
        account = self.get_object()
        update_account(actor=self.actor, account=account, **AccountChange.read(request))
        return self.reply(account)
