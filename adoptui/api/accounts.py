from http import HTTPStatus
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.fields import CharField, DateTimeField, IntegerField, SerializerMethodField
from rest_framework.request import Request
from rest_framework.response import Response

from adoptui.api.bodies import OPTIONAL, Body, Text, TextList
from adoptui.api.shapes import Reply, texts
from adoptui.api.views import ByName
from adoptui.inventory.accounts import LONGEST_SCAN_INTERVAL_HOURS, add_account, update_account
from adoptui.inventory.models import DEFAULT_SCAN_INTERVAL_HOURS, Account

INTERVAL_HELP = (
    f"Hours from the end of one full scan to the next, at most {LONGEST_SCAN_INTERVAL_HOURS}. "
    f"0 turns the schedule off. A new account has {DEFAULT_SCAN_INTERVAL_HOURS}."
)


class Hours(IntegerField):
    default_error_messages = {"invalid": "Give a whole number of hours, without quotes."}

    def to_internal_value(self, data: Any) -> int:
        if type(data) is not int:
            self.fail("invalid")
        return data


class AccountChange(Body):
    regions = TextList(**OPTIONAL)
    profile = Text(**OPTIONAL, help_text="A profile on the server. Empty for its default credentials.")
    role_arn = Text(**OPTIONAL, help_text="A role to assume with those credentials.")
    external_id = Text(**OPTIONAL, help_text="For assuming the role. It is never sent back.")
    scan_interval_hours = Hours(**OPTIONAL, help_text=INTERVAL_HELP)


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
    scan_interval_hours = IntegerField(help_text=INTERVAL_HELP)
    next_scan_at = DateTimeField(allow_null=True, help_text="Null if off, and before the first full scan.")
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
        """Change the regions, schedule or credentials, which must still lead to the same AWS account."""
        account = self.get_object()
        update_account(actor=self.actor, account=account, **AccountChange.read(request))
        return self.reply(account)
