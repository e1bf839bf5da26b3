"""Registering AWS accounts, and connecting to them."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.crypto import salted_hmac

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.core.problems import Problem, Refused, did_you_mean
from adoptui.inventory.choices import checked_regions
from adoptui.inventory.models import DEFAULT_SCAN_INTERVAL_HOURS, Account
from adoptui.permissions.organizations import role_name_fault

ROLE_ARN = re.compile(r"arn:aws[a-z-]*:iam::\d{12}:role/\S+")
EXTERNAL_ID = re.compile(r"[\w+=,.@:/-]{2,1224}", re.ASCII)
EDITABLE = ("regions", "profile", "role_arn", "external_id")
MAX_SCAN_INTERVAL_HOURS = 30 * 24


def probe(*, regions: Sequence[str], profile: str = "", role_arn: str = "", external_id: str = "") -> Account:
    """Ask STS where these credentials lead, and describe the account in an unsaved row."""
    account = Account(profile=profile, role_arn=role_arn, external_id=external_id)
    if errors := _credential_errors(account):
        raise Refused(*errors)
    if not regions:
        raise Refused(Problem("required", "regions", "Name at least one region, such as us-east-1."))
    home_region = checked_regions(regions, "regions")[0]
    try:
        caller = aws.connect(account.credentials, home_region).caller()
    except aws.AwsError as error:
        raise Refused(Problem(error.code, "role_arn" if role_arn else "profile", error.message)) from error
    account.account_id, account.partition = caller.account_id, caller.partition
    account.regions = checked_regions(regions, "regions", caller.partition)
    return account


def add_account(
    *, actor: Actor, name: str, scan_interval_hours: int = DEFAULT_SCAN_INTERVAL_HOURS, **connection: Any
) -> Account:
    """`connection` holds the arguments of `probe`."""
    if errors := Account.name_errors(name) + _interval_errors(scan_interval_hours):
        raise Refused(*errors)
    account = probe(**connection)
    account.name, account.scan_interval_hours = name, scan_interval_hours
    account.register(actor)
    return account


def update_account(
    *, actor: Actor, account: Account, scan_interval_hours: int | None = None, **connection: Any
) -> None:
    """`connection` holds those arguments of `probe` that change."""
    values: dict[str, Any] = {}
    if scan_interval_hours is not None:
        if errors := _interval_errors(scan_interval_hours):
            raise Refused(*errors)
        values["scan_interval_hours"] = scan_interval_hours
    # AWS is asked only about a change, so that the schedule can be turned off while the credentials fail.
    if any(getattr(account, field) != value for field, value in connection.items()):
        values |= _probed_again(account, connection)
    account.change(actor, values)


def _probed_again(account: Account, connection: dict[str, Any]) -> dict[str, Any]:
    probed = probe(**{field: getattr(account, field) for field in EDITABLE} | connection)
    if probed.account_id != account.account_id:
        message = (
            f"These credentials lead to account {probed.account_id}, not {account.account_id}. "
            "Add that one as a new account."
        )
        raise Refused(Problem("invalid_value", "role_arn" if probed.role_arn else "profile", message))
    return {field: getattr(probed, field) for field in EDITABLE}


def digest_key() -> bytes:
    """For the digests that stand for secret values in a resource's settings."""
    return salted_hmac("settings", "", algorithm="sha256").digest()


def connect(account: Account) -> aws.Connection:
    """Raises AwsError unless the credentials still lead to the account that was registered."""
    connection = aws.connect(account.credentials, account.regions[0])
    # Otherwise a repointed profile would make every resource look deleted.
    if (found := connection.caller().account_id) != account.account_id:
        raise aws.AwsError(
            "credentials",
            f"The credentials of {account.name} now lead to account {found}, not {account.account_id}. "
            "Correct the profile or role.",
        )
    return connection


def member_setting_errors(role_name: str, external_id: str, scan_interval_hours: int) -> list[Problem]:
    """What is wrong with the settings that an organization's members would share."""
    errors = []
    if fault := role_name_fault(role_name):
        errors.append(Problem("invalid_value" if role_name else "required", "role_name", fault))
    if external_id and not EXTERNAL_ID.fullmatch(external_id):
        message = "An external ID has 2 to 1,224 letters, digits and characters of _+=,.@:/-"
        errors.append(Problem("invalid_value", "external_id", message))
    return errors + _interval_errors(scan_interval_hours)


def _interval_errors(hours: int) -> list[Problem]:
    if 0 <= hours <= MAX_SCAN_INTERVAL_HOURS:
        return []
    message = f"Give 1 to {MAX_SCAN_INTERVAL_HOURS} hours, or 0 to scan only on request."
    return [Problem("invalid_value", "scan_interval_hours", message)]


def _credential_errors(account: Account) -> list[Problem]:
    errors = []
    if account.profile and account.profile not in (profiles := aws.available_profiles()):
        fix = did_you_mean(account.profile, profiles) or " Add it to ~/.aws/config, or leave this empty."
        errors.append(Problem("not_found", "profile", f'No AWS profile is named "{account.profile}".{fix}'))
    if account.role_arn and not ROLE_ARN.fullmatch(account.role_arn):
        message = "Write the role's ARN like arn:aws:iam::123456789012:role/NAME."
        errors.append(Problem("invalid_value", "role_arn", message))
    if account.external_id and not account.role_arn:
        message = "An external ID is only used to assume a role. Give the role's ARN too."
        errors.append(Problem("required", "role_arn", message))
    return errors
