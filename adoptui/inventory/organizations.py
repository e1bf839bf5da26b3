"""Registering the members of an AWS organization, which all offer a role of one name."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import count
from typing import Any

from django.db import transaction

from adoptui import aws
from adoptui.audit.actors import Actor
from adoptui.audit.services import record
from adoptui.core.problems import Conflict, Problem, Refused
from adoptui.inventory.accounts import connect, member_setting_errors
from adoptui.inventory.choices import checked_regions
from adoptui.inventory.models import DEFAULT_SCAN_INTERVAL_HOURS, Account
from adoptui.permissions.organizations import member_role_arn

MAX_NAME_LENGTH = 63
ACCOUNT_ID = re.compile(r"[0-9]{12}")


class Outcome(StrEnum):
    NEW = "new"
    ADDED = "added"
    FAILED = "failed"
    REGISTERED = "registered"
    INACTIVE = "inactive"


@dataclass
class Finding:
    """What became of one member, or would."""

    member: aws.Member
    outcome: Outcome = Outcome.NEW
    account: Account | None = None  # unsaved unless it is ADDED or REGISTERED
    error: Problem | None = None

    def fail(self, error: Problem) -> None:
        self.outcome, self.error = Outcome.FAILED, error


def preview_members(
    *,
    source: Account,
    role_name: str,
    external_id: str = "",
    regions: Sequence[str] = (),
    scan_interval_hours: int = DEFAULT_SCAN_INTERVAL_HOURS,
    account_ids: Sequence[str] | None = None,
) -> list[Finding]:
    """The members that `source` lists, or those in `account_ids`. Nothing is written.

    The role is assumed with the profile of `source`, not through its role: an account stores only one role.
    """
    errors = member_setting_errors(role_name, external_id, scan_interval_hours)
    if errors := errors + _choice_errors(account_ids):
        raise Refused(*errors)
    regions = checked_regions(regions, "regions", source.partition) or source.regions
    try:
        members = aws.list_members(connect(source))
    except aws.AwsError as error:
        raise Refused(Problem(error.code, "account", error.message)) from error

    registered, names = _registered(source.partition), _Names()
    findings = []
    # Every member is named, chosen or not, so that choosing a few gives them the names of the preview.
    for member in sorted(members, key=lambda member: (member.name.casefold(), member.account_id)):
        if account := registered.get(member.account_id):
            findings.append(Finding(member, Outcome.REGISTERED, account))
        elif member.state != "ACTIVE":
            findings.append(Finding(member, Outcome.INACTIVE))
        else:
            account = Account(
                name=names.take(member),
                account_id=member.account_id,
                partition=source.partition,
                regions=list(regions),
                profile=source.profile,
                role_arn=member_role_arn(source.partition, member.account_id, role_name),
                external_id=external_id,
                scan_interval_hours=scan_interval_hours,
            )
            findings.append(Finding(member, Outcome.NEW, account))
    if account_ids is not None:
        findings = _chosen(findings, account_ids)

    new = {account.role_arn: finding for finding, account in _new(findings)}
    try:
        failures = aws.try_roles(source.profile, regions[0], list(new), external_id)
    except aws.AwsError as error:
        raise Refused(Problem(error.code, "account", error.message)) from error
    for role_arn, failure in failures.items():
        new[role_arn].fail(Problem(failure.code, "role_name", failure.message))
    return findings


def add_members(*, actor: Actor, source: Account, role_name: str, **options: Any) -> list[Finding]:
    """Register what `preview_members` finds to be new. `options` holds its other arguments."""
    findings = preview_members(source=source, role_name=role_name, **options)
    with transaction.atomic():
        # Requests take turns here, and look again: another may have added members while AWS was asked.
        Account.objects.select_for_update().filter(pk=source.pk).first()
        registered = _registered(source.partition)
        for finding, account in _new(findings):
            if account.account_id in registered:
                finding.outcome, finding.account = Outcome.REGISTERED, registered[account.account_id]
                continue
            try:
                account.register(actor)
            except Conflict:
                message = f'Another account has just taken the name "{account.name}". Add this one again.'
                finding.fail(Problem("name_taken", "", message))
            else:
                finding.outcome = Outcome.ADDED
        if added := _ids(findings, Outcome.ADDED):
            summary = {"role_name": role_name, "added": added, "failed": _ids(findings, Outcome.FAILED)}
            record(actor, "account.members_added", f"account {source.name}", after=summary)
    return findings


class _Names:
    """Hands out valid names that differ, by more than case, from each other and from those in use."""

    def __init__(self) -> None:
        self._taken = {name.lower() for name in Account.objects.values_list("name", flat=True)}

    def take(self, member: aws.Member) -> str:
        name = next(name for name in self._spellings(member) if name not in self._taken)
        self._taken.add(name)
        return name

    @staticmethod
    def _spellings(member: aws.Member) -> Iterator[str]:
        letters = unicodedata.normalize("NFKD", member.name).casefold()
        unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
        stem = re.sub(r"[^a-z0-9._]+", "-", unaccented).strip("._-")
        if stem:
            yield stem[:MAX_NAME_LENGTH].rstrip("._-")
        for number in count(1):
            suffix = f"-{member.account_id}" + (f"-{number}" if number > 1 else "")
            yield (stem or "account")[: MAX_NAME_LENGTH - len(suffix)].rstrip("._-") + suffix


def _registered(partition: str) -> dict[str, Account]:
    return {account.account_id: account for account in Account.objects.filter(partition=partition)}


def _new(findings: list[Finding]) -> list[tuple[Finding, Account]]:
    return [(found, found.account) for found in findings if found.account and found.outcome == Outcome.NEW]


def _ids(findings: list[Finding], outcome: Outcome) -> list[str]:
    return [finding.member.account_id for finding in findings if finding.outcome == outcome]


def _chosen(findings: list[Finding], account_ids: Sequence[str]) -> list[Finding]:
    wanted = set(account_ids)
    chosen = [finding for finding in findings if finding.member.account_id in wanted]
    for account_id in sorted(wanted - {finding.member.account_id for finding in chosen}):
        message = f"The organization has no account {account_id}. Choose from the preview."
        error = Problem("not_found", "account_ids", message)
        chosen.append(Finding(aws.Member(account_id, "", ""), Outcome.FAILED, error=error))
    return chosen


def _choice_errors(account_ids: Sequence[str] | None) -> list[Problem]:
    if account_ids is None:
        return []
    if not account_ids:
        return [Problem("required", "account_ids", "Choose at least one member, or add them all.")]
    return [
        Problem("invalid_value", "account_ids", f'"{typed}" is not an account ID. Give its 12 digits.')
        for typed in account_ids
        if not ACCOUNT_ID.fullmatch(typed)
    ]
