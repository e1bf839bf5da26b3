from typing import Any

from rest_framework.fields import CharField, ChoiceField, DateTimeField, IntegerField, SerializerMethodField

from adoptui.api.serializers.requests import OPTIONAL, Body, Text, TextList
from adoptui.api.serializers.responses import Problem, Reply, TextOrNull, texts
from adoptui.inventory.accounts import MAX_SCAN_INTERVAL_HOURS
from adoptui.inventory.models import DEFAULT_SCAN_INTERVAL_HOURS, Account
from adoptui.inventory.organizations import Outcome

INTERVAL_HELP = (
    f"Hours from the end of one full scan to the next, at most {MAX_SCAN_INTERVAL_HOURS}. "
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


class OrganizationRequest(Body):
    role_name = Text(
        help_text="The role in each member, after its path if it has one. "
        "It is assumed with this account's profile, not through this account's role."
    )
    external_id = Text(**OPTIONAL, help_text="For assuming the role. It is never sent back.")
    regions = TextList(**OPTIONAL, help_text="By default, this account's.")
    scan_interval_hours = Hours(**OPTIONAL, help_text=INTERVAL_HELP)
    account_ids = TextList(**OPTIONAL, help_text="Only these members. By default, all.")


class OrganizationMember(Reply):
    account_id = CharField(source="member.account_id")
    member_name = CharField(source="member.name", help_text="Its name in AWS.")
    member_state = TextOrNull(source="member.state", help_text="As AWS reports it, such as SUSPENDED.")
    outcome = ChoiceField([outcome.value for outcome in Outcome], help_text="`new` is only in a preview.")
    name = TextOrNull(source="account.name", help_text="The name that it has in adoptui, or would get.")
    role_arn = TextOrNull(source="account.role_arn")
    error = Problem(allow_null=True, help_text="Why it is `failed`.")


class OrganizationMembers(Reply):
    members = OrganizationMember(many=True)
