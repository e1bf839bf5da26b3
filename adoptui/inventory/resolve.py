"""Turns what a user typed or picked into exactly one live AWS resource."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from adoptui import aws
from adoptui.catalog import GLOBAL, AwsResource, ResourceType, identify
from adoptui.catalog.left_out import LeftOut, how_to_restore
from adoptui.core.problems import Problem, Refused
from adoptui.inventory.accounts import connect
from adoptui.inventory.choices import checked_regions, usable_type
from adoptui.inventory.models import Account, Resource
from adoptui.inventory.store import mark_gone, store_one

MAX_CANDIDATES_NAMED = 5
TRUSTED_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class Source:
    """Either `resource`, an id from the inventory, or the rest."""

    resource: int | None = None
    account: str = ""
    region: str = ""
    type: str = ""
    identifier: str = ""
    additional_keys: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Resolved:
    account: Account
    resource: AwsResource
    warnings: list[Problem]
    row: Resource | None = None  # if it comes from the inventory, and AWS was not asked
    seen_at: datetime | None = None  # when AWS showed that row, if that was a moment ago

    def stored(self) -> Resource:
        return self.row or store_one(self.account, self.resource)


def resolve(source: Source) -> Resolved:
    return _from_aws(source) if source.resource is None else _from_inventory(source)


def confirmed(resolved: Resolved) -> Resolved:
    """Reads AWS, unless it has shown the resource in the last few minutes. Nothing is stored."""
    if (row := resolved.row) is None:
        return resolved
    seen_at = max(row.appeared_at, row.last_listed_at() or row.appeared_at)
    if seen_at > timezone.now() - TRUSTED_FOR:
        return replace(resolved, seen_at=seen_at)
    try:
        resource = aws.reread(connect(row.account), resolved.resource)
    except aws.AwsError as error:
        message = f"adoptui went by the inventory, since it could not look in AWS. {error.message}"
        return replace(resolved, warnings=[*resolved.warnings, Problem("aws_unread", "resource", message)])
    if resource is None:
        fix = how_to_restore(row.rtype) or "Scan to bring the inventory up to date."
        raise Refused(Problem("not_found", "resource", f"{row.name} is no longer in AWS. {fix}"))
    tags = row.tags if resource.tags is None else resource.tags
    return replace(resolved, resource=replace(resource, tags=tags), row=None)


def recheck(row: Resource) -> None:
    """Bring one row up to date with AWS. Raises AwsError."""
    asked_at = timezone.now()
    if resource := aws.reread(connect(row.account), row.as_aws()):
        store_one(row.account, resource)
    else:
        mark_gone(Resource.objects.filter(pk=row.pk), asked_at)


def _from_inventory(source: Source) -> Resolved:
    if source.identifier or source.additional_keys:
        message = "Give either resource, or identifier and additional_keys, but not both."
        raise Refused(Problem("invalid_value", "resource", message))
    row = Resource.objects.select_related("account").filter(id=source.resource or 0).first()
    if row is None:
        message = f"The inventory has no resource with the id {source.resource}. Pick one from its list."
        raise Refused(Problem("not_found", "resource", message))
    facts = {"account": row.account.name, "region": row.region, "type": row.type}
    for name, fact in facts.items():
        if getattr(source, name).lower() not in ("", fact.lower()) and fact != GLOBAL:
            message = f"The {name} of resource {row.pk} is {fact}. Correct this, or leave it out."
            raise Refused(Problem("invalid_value", name, message))
    if row.gone_at:
        fix = how_to_restore(row.rtype) or "If it is back, scan again."
        message = f"{row.name} was no longer in AWS at the last look. {fix}"
        raise Refused(Problem("not_found", "resource", message))
    return Resolved(row.account, row.as_aws(), [], row)


def _from_aws(source: Source) -> Resolved:
    identifier = source.identifier.strip()
    if not identifier:
        message = "Give the resource's name, ID or ARN, or pick it from the inventory."
        raise Refused(Problem("required", "identifier", message))
    account = Account.named(source.account)
    *likely, last = _types_of(source, identifier)
    for rtype in likely:  # where types share a form of ARN, AWS's reply tells which it is
        try:
            return _look_up(source, account, rtype, identifier)
        except Refused as refusal:
            if refusal.errors[0].code not in ("not_found", "unknown_key"):
                raise
    return _look_up(source, account, last, identifier)


def _look_up(source: Source, account: Account, rtype: ResourceType, identifier: str) -> Resolved:
    keys, errors, warnings = identify.normalise_keys(rtype, source.additional_keys)
    if errors:
        raise Refused(*errors, warnings=warnings)
    asked_region = _asked_region(source, account)
    regions = _regions_to_search(account, rtype, source, asked_region)
    found: list[AwsResource] = []
    left_out: list[LeftOut] = []
    try:
        connection = connect(account)
        for region in regions:
            found += aws.lookup(connection, rtype, region, identifier, keys, left_out.append)
    except aws.AwsError as error:
        raise Refused(Problem(error.code, "account", error.message), warnings=warnings) from error
    if left_out and not found:
        # Types can share a form of ARN, and `not_found` has the next one tried.
        code = "not_found" if left_out[0].cause == "other_type" else "unsupported_resource"
        raise Refused(Problem(code, "identifier", left_out[0].message), warnings=warnings)
    if len(found) != 1:
        problem = (
            _ambiguous(rtype, identifier, found) if found else _not_found(rtype, identifier, keys, regions)
        )
        raise Refused(problem, warnings=warnings)
    (resource,) = found
    if asked_region and resource.region not in (asked_region, GLOBAL):
        message = f"{resource.name} is in {resource.region}, not {asked_region}. Its true region is used."
        warnings.append(Problem("region_corrected", "region", message))
    return Resolved(account, resource, warnings)


def _types_of(source: Source, identifier: str) -> list[ResourceType]:
    of_arn = identify.types_for_arn(identifier)
    if source.type:
        rtype = usable_type(source.type, "type")
        is_keyed_by_arn = rtype.keys[rtype.identifier_key].holds == "arn" and not rtype.read.arn
        is_accepted = rtype in of_arn or is_keyed_by_arn or identify.identifier_within(rtype, identifier)
        if of_arn and not is_accepted:
            message = f"This ARN is of the type {of_arn[0].name}, not {rtype.name}. Choose that type."
            raise Refused(Problem("invalid_value", "type", message))
        return [rtype]
    if of_arn:
        return [rtype for rtype in of_arn if not (rtype.unavailable or rtype.same_as)] or [
            usable_type(of_arn[0].name, "identifier")
        ]
    if identifier.startswith("arn:"):
        message = "This is not the ARN of a type that adoptui knows. Check that it is whole."
        raise Refused(Problem("invalid_value", "identifier", message))
    raise Refused(Problem("required", "type", "Choose the resource's type, or give its ARN."))


def _asked_region(source: Source, account: Account) -> str:
    if source.region.strip().lower() in ("", GLOBAL):
        return ""
    return checked_regions([source.region], "region", account.partition)[0]


def _regions_to_search(account: Account, rtype: ResourceType, source: Source, asked: str) -> list[str]:
    """An ARN or a URL says where the resource is, also as the value of a key."""
    hints = identify.hints(rtype, source.identifier)
    # A key's ARN may well be another account's, as an attached policy's or a grantee's is.
    parents = {identify.fold(name) for name, key in rtype.keys.items() if key.refers_to}
    texts = [value for name, value in source.additional_keys.items() if identify.fold(name) in parents]
    if rtype.read.arn or identify.fold(rtype.identifier_key) in parents:
        texts.append(source.identifier)
    arns = filter(None, map(identify.parse_arn, texts))
    places = [(hints.get("account"), hints.get("region")), *((arn.account_id, arn.region) for arn in arns)]
    for owner, _ in places:
        if owner and owner != account.account_id and not rtype.foreign_arn:
            message = f"This belongs to account {owner}, but {account.name} is {account.account_id}."
            raise Refused(Problem("not_found", "identifier", f"{message} Choose the account that owns it."))
    named = checked_regions((region for _, region in places if region), "identifier", account.partition)
    if len(named) > 1:
        message = f"The identifier and the keys name {' and '.join(named)}. Keep to one region."
        raise Refused(Problem("invalid_value", "additional_keys", message))
    if rtype.scope == "global":
        return [GLOBAL]
    return named or ([asked] if asked else account.regions)


def _not_found(rtype: ResourceType, identifier: str, keys: Mapping[str, str], regions: list[str]) -> Problem:
    having = f" with {_spell(keys)}" if keys else ""
    where = "this account" if regions == [GLOBAL] else " or ".join(regions)
    message = f'No adoptable {rtype.title} "{identifier}"{having} was found in {where}.'
    return Problem("not_found", "identifier", f"{message} Check the spelling, the account and the region.")


def _ambiguous(rtype: ResourceType, identifier: str, found: list[AwsResource]) -> Problem:
    found = sorted(found, key=lambda resource: resource.arn)
    facts = [{**resource.identity, "region": resource.region} for resource in found]
    differing = [key for key in (*rtype.keys, "region") if len({fact.get(key) for fact in facts}) > 1]
    named = [_spell({key: fact.get(key, "") for key in differing}) for fact in facts[:MAX_CANDIDATES_NAMED]]
    more = "; and more" if len(found) > len(named) else ""
    message = f'{len(found)} resources match "{identifier}": {"; ".join(named)}{more}.'
    fix = f"Give {' and '.join(differing)}{', or the ARN' if rtype.read.arn else ''}."
    return Problem("ambiguous", "identifier", f"{message} {fix}", tuple(_candidate(rtype, r) for r in found))


def _candidate(rtype: ResourceType, resource: AwsResource) -> dict[str, Any]:
    keys = dict(resource.identity)
    return {
        "type": resource.type,
        "name": resource.name,
        "arn": resource.arn,
        "region": resource.region,
        "identifier": keys.pop(rtype.identifier_key),
        "additional_keys": keys,
    }


def _spell(keys: Mapping[str, str]) -> str:
    return ", ".join(f"{key}={value}" for key, value in keys.items())
